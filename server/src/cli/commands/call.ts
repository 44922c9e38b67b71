import fs from 'node:fs';
import { Failure } from '../../core/text/failure';
import { jsonText } from '../../core/text/words';
import { checkArguments } from '../../mcp/arguments';
import { outputProblems, viewOf } from '../../mcp/result';
import { Disk } from '../../workspace/disk';
import { Projects } from '../../workspace/project';
import { readText } from '../../workspace/read-text';
import { checkPlugin, exitCodeOf, settingsOf } from '../checking';
import { LIVE_OPTIONS, withSessions } from '../live';
import { disarm, print, warn } from '../output';
import { onePlugin } from '../plugins';
import { type ExitCode, oneOf, parse } from '../usage';

function argumentsText(given: string): string {
  const file = given.startsWith('@') ? given.slice(1) : undefined;
  const content =
    file === undefined
      ? { text: given }
      : fs.existsSync(file)
        ? readText(file)
        : new Failure('does not exist');
  if (content instanceof Failure) throw new Error(`${file} ${content.cause}.`);
  const [problem] = checkArguments(content.text, true).problems;
  if (problem) throw new Error(`--args: ${problem.message}`);
  return content.text;
}

export async function call(args: string[]): Promise<ExitCode> {
  const options = {
    ...LIVE_OPTIONS,
    args: { type: 'string', default: '{}' },
    'dry-run': { type: 'boolean' },
    format: { type: 'string', default: 'text' },
  } as const;
  const {
    values,
    positionals: [dir, id, name],
  } = parse(args, options, 3);
  if (dir === undefined || id === undefined || name === undefined)
    throw new Error(
      'call takes a plugin folder, a server and a tool, as in: pluglens call . invoices query_invoices',
    );
  const format = oneOf('format', values.format, ['text', 'json']);
  const text = argumentsText(values.args);
  const disk = new Disk();
  const root = onePlugin(disk, dir);
  const result = checkPlugin(disk, root, settingsOf(new Projects(disk), root));
  const { servers, lost } = result.verdict;
  const fault = [...lost].find(([part]) =>
    part.scope === 'server' ? part.name === id : part.scope === 'manifest' || part.scope === 'mcp',
  )?.[1];
  if (fault) {
    warn(`${id} does not load. ${fault.message}`);
    return exitCodeOf([result]) || 1;
  }
  if (servers.length === 0) throw new Error('The plugin has no MCP server.');
  oneOf(
    'server',
    id,
    servers.map((server) => server.name),
  );

  return withSessions(
    root,
    servers,
    servers.filter((server) => server.name === id),
    values,
    async (sessions): Promise<ExitCode> => {
      const session = sessions.get(id);
      if (session?.live.status !== 'connected') return 1;
      const tool = session.live.tools.find((each) => each.name === name);
      if (!tool)
        warn(
          `${id} has no tool "${name}". It has: ${
            session.live.tools
              .slice(0, 30)
              .map((each) => each.name)
              .join(', ') || 'none'
          }.`,
        );
      for (const { message } of tool?.problems ?? []) warn(`${id}: ${message}`);
      if (!tool?.usable) return 1;
      const { value, problems } = checkArguments(text, tool.definition.inputSchema);
      for (const { message } of problems) warn(`${name}: ${message}`);
      if (problems.length > 0) return 1;
      if (values['dry-run']) {
        print(
          format === 'json'
            ? jsonText({ ok: true })
            : 'The arguments are valid. The tool was not called.\n',
        );
        return 0;
      }
      const outcome = await session.call(name, value);
      const view = viewOf(outcome, tool.definition);
      print(
        format === 'json'
          ? jsonText({
              ok: view.ok,
              ...outcome,
              outputProblems: outputProblems(outcome, tool.definition),
            })
          : disarm(view.text),
      );
      return view.ok ? 0 : 1;
    },
  );
}
