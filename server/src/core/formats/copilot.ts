import { configurationAt } from '../components/configuration';
import { skillsIn } from '../components/skills/skills';
import { SKILLS_FOLDER } from '../spec/agent-skills';
import type { NativeFormat } from './native/native-format';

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
  components: [...MANIFESTS.map(configurationAt), skillsIn(SKILLS_FOLDER)],
};
