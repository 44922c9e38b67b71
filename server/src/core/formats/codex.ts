import { configurationAt } from '../components/configuration';
import { hooksIn } from '../components/hooks/hooks';
import { skillsIn } from '../components/skills/skills';
import { SKILLS_FOLDER } from '../spec/agent-skills';
import { CODEX_HOOKS } from './native/hook-dialects';
import type { NativeFormat } from './native/native-format';
import { CODEX_PROMPTS } from './prompts';

const MANIFESTS = ['.codex-plugin/plugin.json'];

export const codexFormat: NativeFormat = {
  id: 'codex',
  name: 'Codex',
  kind: 'native',
  manifests: MANIFESTS,
  reads: [...MANIFESTS, '.claude-plugin/plugin.json', '.cursor-plugin/plugin.json'],
  yields: true,
  serverFile: { path: '.mcp.json', always: false },
  components: [
    ...MANIFESTS.map(configurationAt),
    skillsIn(SKILLS_FOLDER),
    hooksIn(CODEX_HOOKS),
    ...CODEX_PROMPTS,
  ],
};
