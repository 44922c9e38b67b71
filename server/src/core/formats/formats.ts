import { PluginCheck } from '../engine/check';
import type { Format } from '../engine/format';
import type { Files } from '../files/files';
import { agentPlugins } from './agent-plugins/agent-plugins';
import { NATIVE_FORMATS } from './native/native-formats';

export const FORMATS: Format[] = [agentPlugins, ...NATIVE_FORMATS];

/** A check of a plugin's folder. */
export function checkOf(files: Files, forClients = true): PluginCheck {
  return new PluginCheck(files, agentPlugins, forClients);
}
