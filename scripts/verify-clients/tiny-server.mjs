// An MCP server without tools or dependencies. Probes carry a copy of it.
import { createInterface } from 'node:readline';

function answerTo({ method, params }) {
  if (method === 'tools/list') return { result: { tools: [] } };
  if (method !== 'initialize') return { error: { code: -32601, message: 'Unknown method' } };
  const { protocolVersion } = params;
  const serverInfo = { name: 'tiny', version: '1.0.0' };
  return { result: { protocolVersion, capabilities: { tools: {} }, serverInfo } };
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  if (request.id !== undefined)
    console.log(JSON.stringify({ jsonrpc: '2.0', id: request.id, ...answerTo(request) }));
}
