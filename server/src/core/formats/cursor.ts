import { configurationAt } from '../components/configuration';
import type { NativeFormat } from './native/native-format';

const MANIFESTS = ['.cursor-plugin/plugin.json'];

export const cursorFormat: NativeFormat = {
  id: 'cursor',
  name: 'Cursor',
  manifests: MANIFESTS,
  serverFile: { path: 'mcp.json', always: false },
  components: MANIFESTS.map(configurationAt),
};
