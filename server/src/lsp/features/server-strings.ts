import { field, type JsonNode, membersOf } from '../../core/syntax/json';

export const PLACEHOLDERS = {
  '${PLUGIN_ROOT}':
    'The folder that the plugin is installed in. Use it for bundled scripts and configuration.',
  '${PLUGIN_DATA}':
    'A writable folder that the client keeps for this plugin across updates. Use it for caches and state.',
};

/** The field of a stdio server that a string belongs to, if it is one that takes paths. */
export function serverFieldOf(
  root: JsonNode | undefined,
  node: JsonNode,
): 'command' | 'cwd' | 'args' | 'env' | undefined {
  const server = membersOf(field(root, 'mcpServers')).find(
    ({ start, end }) => start <= node.start && node.end <= end,
  )?.value;
  return (['command', 'cwd', 'args', 'env'] as const).find((name) => {
    const value = field(server, name);
    return value && value.start <= node.start && node.end <= value.end;
  });
}
