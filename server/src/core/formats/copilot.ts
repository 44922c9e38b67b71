import { hooksIn } from '../components/hooks/hooks';
import { nativeManifest } from '../components/manifest/native-manifest';
import { serversOf } from '../components/mcp/native-mcp';
import { skillsIn } from '../components/skills/skills';
import { COPILOT_HOOKS } from './native/hook-dialects';
import { COPILOT_MANIFEST } from './native/manifest-dialects';
import type { NativeFormat } from './native/native-format';
import { copilotSkills } from './native/skill-searches';
import { COPILOT_PROMPTS } from './prompts';
import { nativeDrift } from './versions/native-drift';

const MANIFESTS = ['.plugin/plugin.json', '.github/plugin/plugin.json'] as const;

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
    nativeManifest(MANIFESTS, COPILOT_MANIFEST),
    skillsIn(copilotSkills),
    hooksIn(COPILOT_HOOKS),
    ...COPILOT_PROMPTS,
    serversOf('copilot'),
    nativeDrift,
  ],
};
