import { hooksIn } from '../components/hooks/hooks';
import { nativeManifest } from '../components/manifest/native-manifest';
import { serversOf } from '../components/mcp/native-mcp';
import { skillsIn } from '../components/skills/skills';
import { CLAUDE_CODE_HOOKS } from './native/hook-dialects';
import { CLAUDE_CODE_MANIFEST } from './native/manifest-dialects';
import type { NativeFormat } from './native/native-format';
import { claudeCodeSkills } from './native/skill-searches';
import { CLAUDE_PROMPTS } from './prompts';
import { nativeDrift } from './versions/native-drift';

const MANIFESTS = ['.claude-plugin/plugin.json'] as const;

export const claudeCodeFormat: NativeFormat = {
  id: 'claude-code',
  name: 'Claude Code',
  kind: 'native',
  manifests: MANIFESTS,
  serverFile: { path: '.mcp.json', always: true },
  entryPaths: 'always',
  components: [
    nativeManifest(MANIFESTS, CLAUDE_CODE_MANIFEST),
    skillsIn(claudeCodeSkills),
    hooksIn(CLAUDE_CODE_HOOKS),
    ...CLAUDE_PROMPTS,
    serversOf('claude-code'),
    nativeDrift,
  ],
};
