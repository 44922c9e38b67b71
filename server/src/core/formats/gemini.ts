import { configurationAt } from '../components/configuration';
import type { NativeFormat } from './native/native-format';

const MANIFESTS = ['gemini-extension.json'];

export const geminiFormat: NativeFormat = {
  id: 'gemini',
  name: 'Gemini CLI',
  manifests: MANIFESTS,
  components: MANIFESTS.map(configurationAt),
};
