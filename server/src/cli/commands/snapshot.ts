import { jsonText } from '../../core/text/words';
import { checkOnePlugin } from '../as-installed';
import { LIVE_OPTIONS } from '../live';
import { print } from '../output';
import { snapshotAll } from '../snapshot-all';
import { savedSnapshot, snapshotPlugin } from '../snapshot-plugin';
import { type ExitCode, parse } from '../usage';

const OPTIONS = {
  ...LIVE_OPTIONS,
  all: { type: 'boolean' },
  offline: { type: 'boolean' },
  out: { type: 'string' },
  check: { type: 'string' },
} as const;

export async function snapshot(args: string[]): Promise<ExitCode> {
  const { values, positionals } = parse(args, OPTIONS, 1);
  const [dir = '.'] = positionals;
  if (values.all) return snapshotAll(dir, values);

  const saved = values.check === undefined ? undefined : savedSnapshot(values.check);
  const plugin = checkOnePlugin(dir, values['as-installed']);
  const { now, code, isWritten } = await snapshotPlugin(plugin, values, saved);
  if (!saved && !isWritten) print(jsonText(now));
  return code;
}
