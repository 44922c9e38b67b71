// The least that a snapshot must do: connect with the SDK as it comes, and list.
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

const client = new Client({ name: 'bare', version: '0' });
await client.connect(
  new StdioClientTransport({
    command: process.execPath,
    args: [process.argv[2]],
    stderr: 'ignore',
  }),
);
console.log(
  JSON.stringify([
    await client.listTools(),
    await client.listPrompts(),
    await client.listResources(),
    await client.listResourceTemplates(),
  ]),
);
await client.close();
