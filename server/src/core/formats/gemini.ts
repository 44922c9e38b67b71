import { configurationAt } from '../components/configuration';
import { skillsIn } from '../components/skills/skills';
import { SKILLS_FOLDER } from '../spec/agent-skills';
import type { NativeFormat } from './native/native-format';

const MANIFESTS = ['gemini-extension.json'];

export const geminiFormat: NativeFormat = {
  id: 'gemini',
  name: 'Gemini CLI',
  kind: 'native',
  manifests: MANIFESTS,
  components: [...MANIFESTS.map(configurationAt), skillsIn(SKILLS_FOLDER)],
};
