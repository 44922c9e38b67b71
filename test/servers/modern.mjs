// Speaks only 2026-07-28. The argument delays its start, in milliseconds.
import { inputRequired, McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

await new Promise((resolve) => setTimeout(resolve, Number(process.argv[2] ?? 0)));
serveStdio(
  () => {
    const server = new McpServer({ name: 'modern', version: '1.0.0' });
    server.registerTool('grow', { description: 'Adds a tool.' }, () => {
      server.registerTool('grown', { description: 'Is new.' }, () => ({ content: [] }));
      return { content: [] };
    });
    server.registerTool('ask', { description: 'Asks the user.' }, () =>
      inputRequired({
        inputRequests: {
          sure: inputRequired.elicit({
            message: 'Sure?',
            requestedSchema: { type: 'object', properties: {} },
          }),
        },
      }),
    );
    return server;
  },
  { legacy: 'reject' },
);
