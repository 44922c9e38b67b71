// A whole MCP server with nothing to install: one JSON-RPC message a line, on standard input and output.
import { createInterface } from 'node:readline';

const INVOICES = [
  { id: 'INV-101', week: '2026-W50', customer: 'Sample Bakery', amount: 420, status: 'paid' },
  { id: 'INV-102', week: '2026-W50', customer: 'Sample Garage', amount: 1280, status: 'overdue' },
  { id: 'INV-103', week: '2026-W51', customer: 'Sample Studio', amount: 760, status: 'open' },
];

const TOOL = {
  name: 'query_invoices',
  description: "Lists one week's invoices and their total.",
  annotations: { readOnlyHint: true },
  inputSchema: {
    type: 'object',
    properties: {
      week: {
        type: 'string',
        description: 'An ISO week, such as 2026-W50',
        pattern: '^\\d{4}-W\\d{2}$',
        examples: ['2026-W50'],
      },
      status: {
        type: 'string',
        description: 'Only invoices in this state',
        enum: ['open', 'paid', 'overdue'],
      },
    },
    required: ['week'],
    additionalProperties: false,
  },
  outputSchema: {
    type: 'object',
    properties: { total: { type: 'number' }, invoices: { type: 'array' } },
    required: ['total', 'invoices'],
  },
};

function queryInvoices({ week, status }) {
  const invoices = INVOICES.filter(
    (invoice) => invoice.week === week && (!status || invoice.status === status),
  );
  const result = { total: invoices.reduce((sum, { amount }) => sum + amount, 0), invoices };
  return { content: [{ type: 'text', text: JSON.stringify(result) }], structuredContent: result };
}

function answer({ method, params }) {
  if (method === 'initialize')
    return {
      result: {
        protocolVersion: '2025-11-25',
        capabilities: { tools: {} },
        serverInfo: { name: 'invoices', version: '1.0.0' },
      },
    };
  if (method === 'ping') return { result: {} };
  if (method === 'tools/list') return { result: { tools: [TOOL] } };
  if (method !== 'tools/call') return { error: { code: -32601, message: 'Method not found' } };
  return params.name === TOOL.name
    ? { result: queryInvoices(params.arguments ?? {}) }
    : { error: { code: -32602, message: 'Unknown tool' } };
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  // Standard output is for these messages only. Log with console.error.
  if (request.id !== undefined)
    console.log(JSON.stringify({ jsonrpc: '2.0', id: request.id, ...answer(request) }));
}
