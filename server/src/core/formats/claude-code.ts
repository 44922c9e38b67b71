import { configurationAt } from '../components/configuration';
import { hooksIn } from '../components/hooks/hooks';
import { skillsIn } from '../components/skills/skills';
import { SKILLS_FOLDER } from '../spec/agent-skills';
import { CLAUDE_CODE_HOOKS } from './native/hook-dialects';
import type { NativeFormat } from './native/native-format';
import { CLAUDE_PROMPTS } from './prompts';

const MANIFESTS = ['.claude-plugin/plugin.json'];

export const claudeCodeFormat: NativeFormat = {
  id: 'claude-code',
  name: 'Claude Code',
  kind: 'native',
  manifests: MANIFESTS,
  serverFile: { path: '.mcp.json', always: true },
  components: [
    ...[...MANIFESTS, '.mcp.json'].map(configurationAt),
    skillsIn(SKILLS_FOLDER),
    hooksIn(CLAUDE_CODE_HOOKS),
    ...CLAUDE_PROMPTS,
  ],
};
