// What one client reads in an Agent Plugin besides the portable parts.
import { hooksIn } from '../../components/hooks/hooks';
import { extensionFields } from '../../components/manifest/native-manifest';
import type { Format } from '../../engine/component';
import { CODEX_EXTENSION } from '../native/manifest-dialects';
import { CODEX_EXTENSION_HOOKS, COPILOT_EXTENSION_HOOKS } from '../native/hook-dialects';
import { COPILOT_EXTENSION_PROMPTS } from '../prompts';
import { CODEX_NAMESPACE, COPILOT_NAMESPACE } from './namespaces';

export const codexExtension: Format = {
  id: CODEX_NAMESPACE,
  name: 'Codex',
  kind: 'native',
  manifests: [],
  components: [extensionFields(CODEX_EXTENSION), hooksIn(CODEX_EXTENSION_HOOKS)],
};

export const copilotExtension: Format = {
  id: COPILOT_NAMESPACE,
  name: 'Copilot CLI',
  kind: 'native',
  manifests: [],
  components: [hooksIn(COPILOT_EXTENSION_HOOKS), ...COPILOT_EXTENSION_PROMPTS],
};
