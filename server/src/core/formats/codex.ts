import { configurationAt } from '../components/configuration';
import type { NativeFormat } from './native/native-format';

const MANIFESTS = ['.codex-plugin/plugin.json'];

export const codexFormat: NativeFormat = {
  id: 'codex',
  name: 'Codex',
  manifests: MANIFESTS,
  serverFile: { path: '.mcp.json', always: false },
  components: MANIFESTS.map(configurationAt),
};
