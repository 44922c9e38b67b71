import { hooksIn } from '../components/hooks/hooks';
import { nativeManifest } from '../components/manifest/native-manifest';
import { serversOf } from '../components/mcp/native-mcp';
import { skillsIn } from '../components/skills/skills';
import { CURSOR_HOOKS } from './native/hook-dialects';
import { CURSOR_MANIFEST } from './native/manifest-dialects';
import type { NativeFormat } from './native/native-format';
import { cursorSkills } from './native/skill-searches';
import { CURSOR_PROMPTS } from './prompts';
import { nativeDrift } from './versions/native-drift';

const MANIFESTS = ['.cursor-plugin/plugin.json'] as const;

export const cursorFormat: NativeFormat = {
  id: 'cursor',
  name: 'Cursor',
  kind: 'native',
  manifests: MANIFESTS,
  serverFile: { path: 'mcp.json', always: false },
  components: [
    nativeManifest(MANIFESTS, CURSOR_MANIFEST),
    skillsIn(cursorSkills),
    hooksIn(CURSOR_HOOKS),
    ...CURSOR_PROMPTS,
    serversOf('cursor'),
    nativeDrift,
  ],
};
