// Rules on what a running server does. Their findings stand on its entry in mcp.json.
import { stdio } from '../../engine/examples';
import type { RuleDoc } from '../../engine/rule';

export const serverFailed: RuleDoc = {
  id: 'server-failed',
  severity: 'warning',
  summary: 'A valid server did not connect.',
  explanation:
    "This appears only after you have connected the server. The message names the cause, and the server's log has the rest. Clients load the other components and usually say nothing.",
  spec: 'Agent Plugins §7.2.2',
  bad: stdio({ args: ['-e', 'process.exit(1)'] }),
  good: {},
};

export const serverStrayOutput: RuleDoc = {
  id: 'server-stray-output',
  severity: 'warning',
  summary: 'A stdio server prints something other than MCP messages.',
  explanation:
    'Standard output carries the protocol. Pluglens survives a stray whole line, but not every client does. Log to standard error. A reply that has both "result" and "error", one of them null, is no MCP message either.',
  spec: 'MCP, stdio transport',
  bad: stdio({ args: ['-e', 'console.log("Listening")'] }),
  good: {},
};

export const LIVE_RULES = [serverFailed, serverStrayOutput];
