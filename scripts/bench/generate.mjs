// Plugins like real ones: skills of about 9 KB, a third with links, and frontmatter in the usual styles.
import { write } from '../write-files.mjs';

const PARAGRAPH =
  'Read the **ledger** for the week — and compare each `invoice` with its order. Where they differ, note the amount, the customer and the reason.\n\n';
const SECTION = `## Step\n\n${PARAGRAPH.repeat(4)}- Check the [totals](https://example.com/totals).\n- Check the dates.\n\n| Field | Meaning |\n|---|---|\n| week | ISO week |\n\n\`\`\`js\nconst total = rows.reduce((sum, row) => sum + row.amount, 0);\n\`\`\`\n\n`;
const ABOUT =
  'Sums up invoices by week and lists what is overdue. Use when the user asks for a finance report, a weekly summary or a list of late payers.';
const STYLES = [
  `description: ${ABOUT}`,
  `description: '${ABOUT}'\nlicense: MIT`,
  `description: "${ABOUT}"\nmetadata:\n  version: "1.0"`,
  `description: ${ABOUT}\nargument-hint: "[week]"`,
  `description: >\n  ${ABOUT.replace('. ', '.\n  ')}`,
];

function skill(name, index) {
  const links =
    index % 3 === 0
      ? 'See [the format](references/format.md) and [the terms](references/terms.md#due).\n\n'
      : '';
  return {
    [`skills/${name}/SKILL.md`]: `---\nname: ${name}\n${STYLES[index % STYLES.length]}\n---\n\n# ${name}\n\n${links}${SECTION.repeat(11)}`,
    ...(links
      ? {
          [`skills/${name}/references/format.md`]: PARAGRAPH,
          [`skills/${name}/references/terms.md`]: PARAGRAPH,
        }
      : {}),
  };
}

export const json = (kind, fields) =>
  `${JSON.stringify({ $schema: `https://agent-plugins.org/schemas/1.0.0/${kind}.schema.json`, ...fields }, null, 2)}\n`;

export function generatePlugin(
  root,
  skills,
  server = { type: 'streamable-http', url: 'https://example.com/mcp' },
) {
  return write(
    root,
    Object.assign(
      {
        'plugin.json': json('plugin', {
          name: 'invoices',
          version: '1.0.0',
          description: 'Weekly invoice summaries',
          license: 'MIT',
        }),
        'mcp.json': json('mcp', { mcpServers: { ledger: server } }),
      },
      ...Array.from({ length: skills }, (_, index) => skill(`skill-${index}`, index)),
    ),
  );
}

export function generateRepository(root, plugins) {
  for (let index = 0; index < plugins; index++)
    generatePlugin(`${root}/plugins/plugin-${index}`, 2);
  return root;
}
