// The check behind command-not-executable and hook-script-not-executable.
import type { Fix } from '../../../edits/change';
import type { Report } from '../../../engine/rule';
import { pathWord } from '../../../files/git-remedy';
import { quote } from '../../../secrets/masking';
import { nameOf, parentOf } from '../../../text/paths';
import { unixPrograms } from '../programs';
import type { ProgramsSubject } from '../subjects';

/** A submodule has an index of its own, which git finds only from inside. */
function chmodCommand(file: string, isInSubmodule: boolean): string {
  if (!isInSubmodule) return `git update-index --chmod=+x ${pathWord(file)}`;
  return `git -C ${pathWord(parentOf(file))} update-index --chmod=+x ${pathWord(nameOf(file))}`;
}

const chmodFix = (title: string, safety: Fix['safety'], file: string): Fix => ({
  title,
  safety,
  changes: [{ kind: 'make-executable', file }],
});

export function reportNotExecutable(subject: ProgramsSubject, report: Report): void {
  const { folder, format, programs, failure } = subject;
  const started = programs.filter(({ startedBy }) => startedBy === 'system');
  for (const { target, real, at } of unixPrograms(folder, started)) {
    const recorded = folder.recorded(real);
    if (!recorded) {
      if (folder.executable(real) !== false) continue;
      report(
        at,
        `${quote(target)} is not executable, so ${failure}. Give it the execute permission (chmod +x).`,
        { fixes: [chmodFix('Make it executable', 'unsafe', real)] },
      );
      continue;
    }
    if (recorded.mode !== 'file') continue;

    const isExecutableHere = recorded.isExecutableOnDisk();
    const command = chmodCommand(real, recorded.submodule !== undefined);
    const home = format.kind === 'catalog' ? "the catalog's root" : "the plugin's folder";
    const fault = isExecutableHere
      ? 'is executable here but not in git'
      : 'is not executable in git';
    // Otherwise the next git add would take the permission away again.
    const first = isExecutableHere === false ? 'give it the execute permission (chmod +x), ' : '';
    report(
      at,
      `${quote(target)} ${fault}, so after an install on macOS or Linux ${failure}. In ${home}, ${first}run ${command} and commit.`,
      {
        fixes: [
          isExecutableHere === false &&
            chmodFix('Make it executable here, for you to add to git', 'manual', real),
        ],
      },
    );
  }
}
