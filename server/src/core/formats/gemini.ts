import { configurationAt } from '../components/configuration';
import { hooksIn } from '../components/hooks/hooks';
import { skillsIn } from '../components/skills/skills';
import { SKILLS_FOLDER } from '../spec/agent-skills';
import { GEMINI_HOOKS } from './native/hook-dialects';
import type { NativeFormat } from './native/native-format';
import { GEMINI_PROMPTS } from './prompts';

const MANIFESTS = ['gemini-extension.json'];

export const geminiFormat: NativeFormat = {
  id: 'gemini',
  name: 'Gemini CLI',
  kind: 'native',
  manifests: MANIFESTS,
  components: [
    ...MANIFESTS.map(configurationAt),
    skillsIn(SKILLS_FOLDER),
    hooksIn(GEMINI_HOOKS),
    ...GEMINI_PROMPTS,
  ],
};
