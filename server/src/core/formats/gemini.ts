import { hooksIn } from '../components/hooks/hooks';
import { nativeManifest } from '../components/manifest/native-manifest';
import { serversOf } from '../components/mcp/native-mcp';
import { skillsIn } from '../components/skills/skills';
import { GEMINI_HOOKS } from './native/hook-dialects';
import { GEMINI_MANIFEST } from './native/manifest-dialects';
import type { NativeFormat } from './native/native-format';
import { geminiSkills } from './native/skill-searches';
import { GEMINI_PROMPTS } from './prompts';
import { nativeDrift } from './versions/native-drift';

const MANIFESTS = ['gemini-extension.json'] as const;

export const geminiFormat: NativeFormat = {
  id: 'gemini',
  name: 'Gemini CLI',
  kind: 'native',
  manifests: MANIFESTS,
  components: [
    nativeManifest(MANIFESTS, GEMINI_MANIFEST),
    skillsIn(geminiSkills),
    hooksIn(GEMINI_HOOKS),
    ...GEMINI_PROMPTS,
    serversOf('gemini'),
    nativeDrift,
  ],
};
