import { configurationAt } from '../components/configuration';
import { hooksIn } from '../components/hooks/hooks';
import { skillsIn } from '../components/skills/skills';
import { SKILLS_FOLDER } from '../spec/agent-skills';
import { COPILOT_HOOKS } from './native/hook-dialects';
import type { NativeFormat } from './native/native-format';
import { COPILOT_PROMPTS } from './prompts';

const MANIFESTS = ['.plugin/plugin.json', '.github/plugin/plugin.json'];

export const copilotFormat: NativeFormat = {
  id: 'copilot',
  name: 'Copilot CLI',
  kind: 'native',
  manifests: MANIFESTS,
  reads: [
    '.plugin/plugin.json',
    'plugin.json',
    '.github/plugin/plugin.json',
    '.claude-plugin/plugin.json',
  ],
  yields: true,
  serverFile: { path: '.mcp.json', always: false },
  components: [
    ...MANIFESTS.map(configurationAt),
    skillsIn(SKILLS_FOLDER),
    hooksIn(COPILOT_HOOKS),
    ...COPILOT_PROMPTS,
  ],
};
