import fs from 'node:fs';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { buildSnapshot, type Snapshot } from '../../core/operations/snapshot/build';
import { compareSnapshots, parseSnapshot } from '../../core/operations/snapshot/compare';
import { Failure } from '../../core/text/failure';
import { count, jsonText } from '../../core/text/words';
import type { Live } from '../../protocol';
import { Disk } from '../../workspace/disk';
import { machinePaths } from '../../workspace/machine-paths';
import { Projects } from '../../workspace/project';
import { readText } from '../../workspace/read-text';
import { checkPlugin, exitCodeOf, settingsOf } from '../checking';
import { pathOf } from '../formats/result';
import { dataDirOf, LIVE_OPTIONS, withSessions } from '../live';
import { disarm, print, warn } from '../output';
import { onePlugin } from '../plugins';
import { type ExitCode, parse } from '../usage';

const MOST_SHOWN = 50;

function readSnapshot(file: string): Snapshot {
  if (!fs.existsSync(file)) throw new Error(`${file} does not exist. Write it with --out first.`);
  // A snapshot of many tools may rightly be larger than any file of a plugin.
  const content = readText(file, Buffer.alloc(fs.statSync(file).size + 1));
  const saved = content instanceof Failure ? content : parseSnapshot(content.text);
  if (saved instanceof Failure) throw new Error(`${file} ${saved.cause}.`);
  return saved;
}

export async function snapshot(args: string[]): Promise<ExitCode> {
  const { values, positionals } = parse(
    args,
    {
      ...LIVE_OPTIONS,
      offline: { type: 'boolean' },
      out: { type: 'string' },
      check: { type: 'string' },
    },
    1,
  );
  const saved = values.check === undefined ? undefined : readSnapshot(values.check);
  const disk = new Disk();
  const root = onePlugin(disk, positionals[0] ?? '.');
  const settings = settingsOf(new Projects(disk), root);
  const result = checkPlugin(disk, root, settings);
  const { verdict } = result;
  for (const finding of result.findings.filter(({ severity }) => severity === 'error'))
    warn(`${pathOf(result, finding)}:${finding.range.start.line + 1}: ${finding.message}`);
  const lives = values.offline
    ? new Map<string, Live>()
    : await withSessions(
        root,
        verdict.servers,
        verdict.servers,
        values,
        (sessions) => new Map([...sessions].map(([id, { live }]) => [id, live])),
      );

  const levelOf = (rule: string): string | undefined =>
    settings.project.level(rule, path.posix.join(settings.root, 'mcp.json'));
  const problems = [...lives]
    .flatMap(([id, { tools }]) =>
      tools.flatMap((tool) => tool.problems.map((problem) => ({ id, ...problem }))),
    )
    .filter(({ rule }) => levelOf(rule) !== 'off');
  for (const { id, rule, message } of problems.slice(0, MOST_SHOWN))
    warn(`${id}: ${message} (${rule})`);
  if (problems.length > MOST_SHOWN)
    warn(`… and ${count(problems.length - MOST_SHOWN, 'more problem')} with tools.`);

  const now = buildSnapshot(
    result.parts[0],
    verdict,
    (id) => lives.get(id),
    machinePaths(root, dataDirOf(root, values)),
  );
  const isWhole =
    verdict.loads && [...lives.values()].every(({ status }) => status === 'connected');
  const changes = saved ? compareSnapshots(saved, now) : [];
  if (saved)
    print(
      `${disarm(changes.length > 0 ? `${values.check} differs:\n${changes.map((change) => `  ${change}`).join('\n')}` : `${values.check} is up to date.`)}\n`,
    );
  if (values.out !== undefined && isWhole) {
    fs.mkdirSync(path.dirname(values.out), { recursive: true });
    writeFileAtomic.sync(values.out, jsonText(now));
    warn(
      `Wrote ${values.out}: ${count(now.skills.length, 'skill')}, ${count(now.mcpServers.length, 'server')}, ${count(now.tools.length, 'tool')}.`,
    );
  } else if (!saved) print(jsonText(now));
  if (values.out !== undefined && !isWhole) warn(`${values.out} was left as it was.`);
  return (
    exitCodeOf([result]) ||
    (isWhole && changes.length === 0 && !problems.some(({ rule }) => levelOf(rule) === 'error')
      ? 0
      : 1)
  );
}
