import { configurationAt } from '../components/configuration';
import { hooksIn } from '../components/hooks/hooks';
import { skillsIn } from '../components/skills/skills';
import { SKILLS_FOLDER } from '../spec/agent-skills';
import { CURSOR_HOOKS } from './native/hook-dialects';
import type { NativeFormat } from './native/native-format';
import { CURSOR_PROMPTS } from './prompts';

const MANIFESTS = ['.cursor-plugin/plugin.json'];

export const cursorFormat: NativeFormat = {
  id: 'cursor',
  name: 'Cursor',
  kind: 'native',
  manifests: MANIFESTS,
  serverFile: { path: 'mcp.json', always: false },
  components: [
    ...MANIFESTS.map(configurationAt),
    skillsIn(SKILLS_FOLDER),
    hooksIn(CURSOR_HOOKS),
    ...CURSOR_PROMPTS,
  ],
};
