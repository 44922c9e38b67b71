import { configurationAt } from '../components/configuration';
import type { NativeFormat } from './native/native-format';

const MANIFESTS = ['.claude-plugin/plugin.json'];

export const claudeCodeFormat: NativeFormat = {
  id: 'claude-code',
  name: 'Claude Code',
  manifests: MANIFESTS,
  serverFile: { path: '.mcp.json', always: true },
  components: [...MANIFESTS, '.mcp.json', 'hooks/hooks.json'].map(configurationAt),
};
