import { configurationAt } from '../components/configuration';
import type { NativeFormat } from './native/native-format';

const MANIFESTS = ['.plugin/plugin.json', '.github/plugin/plugin.json'];

export const copilotFormat: NativeFormat = {
  id: 'copilot',
  name: 'Copilot',
  manifests: MANIFESTS,
  serverFile: { path: '.mcp.json', always: false },
  components: MANIFESTS.map(configurationAt),
};
