import fs from 'node:fs';
import path from 'node:path';
import type { NativeClient } from '../../core/formats/native/read-native';
import { CLIENT_NAMES } from '../../core/operations/migrate/migration';
import { planMigration } from '../../core/operations/migrate/plan';
import { applyChanges } from '../../workspace/apply';
import { Disk } from '../../workspace/disk';
import { shown } from '../checking';
import { formatDiff } from '../formats/diff';
import { print } from '../output';
import { type ExitCode, oneOf, parse } from '../usage';

export function migrate(args: string[]): ExitCode {
  const {
    values,
    positionals: [dir = '.'],
  } = parse(
    args,
    {
      'dry-run': { type: 'boolean' },
      from: { type: 'string' },
      'replace-mcp': { type: 'boolean' },
    },
    1,
  );
  const root = path.resolve(dir);
  if (!fs.statSync(root, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`${dir} is not a folder.`);
  const from =
    values.from === undefined
      ? undefined
      : oneOf(
          'client',
          values.from.replace(/-cli$/, ''),
          Object.keys(CLIENT_NAMES) as NativeClient[],
        );
  const { changes, report } = planMigration(new Disk().filesOf(root), {
    folderName: path.basename(root),
    from,
    replaceMcp: values['replace-mcp'],
  });
  if (!values['dry-run']) applyChanges(root, changes);
  print(
    values['dry-run']
      ? `${formatDiff(shown(root), changes)}\n${report}Nothing was written.\n`
      : report,
  );
  return 0;
}
