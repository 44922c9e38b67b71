import { hooksIn } from '../components/hooks/hooks';
import { nativeManifest } from '../components/manifest/native-manifest';
import { serversOf } from '../components/mcp/native-mcp';
import { skillsIn } from '../components/skills/skills';
import { CODEX_HOOKS } from './native/hook-dialects';
import { CODEX_MANIFEST } from './native/manifest-dialects';
import type { NativeFormat } from './native/native-format';
import { codexSkills } from './native/skill-searches';
import { CODEX_PROMPTS } from './prompts';
import { nativeDrift } from './versions/native-drift';

const MANIFESTS = ['.codex-plugin/plugin.json'] as const;

export const codexFormat: NativeFormat = {
  id: 'codex',
  name: 'Codex',
  kind: 'native',
  manifests: MANIFESTS,
  reads: [...MANIFESTS, '.claude-plugin/plugin.json', '.cursor-plugin/plugin.json'],
  yields: true,
  serverFile: { path: '.mcp.json', always: false },
  dottedPaths: true,
  entryPaths: 'without-manifest',
  components: [
    nativeManifest(MANIFESTS, CODEX_MANIFEST),
    skillsIn(codexSkills),
    hooksIn(CODEX_HOOKS),
    ...CODEX_PROMPTS,
    serversOf('codex'),
    nativeDrift,
  ],
};
