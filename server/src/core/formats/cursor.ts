import { configurationAt } from '../components/configuration';
import { skillsIn } from '../components/skills/skills';
import { SKILLS_FOLDER } from '../spec/agent-skills';
import type { NativeFormat } from './native/native-format';

const MANIFESTS = ['.cursor-plugin/plugin.json'];

export const cursorFormat: NativeFormat = {
  id: 'cursor',
  name: 'Cursor',
  kind: 'native',
  manifests: MANIFESTS,
  serverFile: { path: 'mcp.json', always: false },
  components: [...MANIFESTS.map(configurationAt), skillsIn(SKILLS_FOLDER)],
};
