// What one client reads in an Agent Plugin besides the portable parts.
import type { Format } from '../../engine/component';
import { CODEX_NAMESPACE, COPILOT_NAMESPACE } from './namespaces';

export const codexExtension: Format = {
  id: CODEX_NAMESPACE,
  name: 'Codex',
  kind: 'native',
  manifests: [],
  components: [],
};

export const copilotExtension: Format = {
  id: COPILOT_NAMESPACE,
  name: 'Copilot CLI',
  kind: 'native',
  manifests: [],
  components: [],
};
