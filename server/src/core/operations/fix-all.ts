import { reported, type Reporting } from '../config/reported';
import { type Change, changesOf, type Fix, isStructural, pathsOf } from '../edits/change';
import type { Draft } from '../edits/draft';
import type { Finding } from '../engine/finding';
import type { Files } from '../files/files';
import { checkOf } from '../formats/formats';

/** The fix that may be applied without the author looking: the first, if it is allowed. */
export function automaticFix({ fixes }: Finding, unsafe: boolean): Fix | undefined {
  const fix = fixes.find(({ safety }) => safety !== 'manual');
  return fix && (unsafe || fix.safety === 'safe') ? fix : undefined;
}

export interface FixRun {
  /** The plugin's files as they are now. */
  files(): Files;
  apply(changes: Change[]): void;
  reporting: Reporting;
  unsafe: boolean;
  /** Fix only this file's findings. */
  file?: string;
  wants?(finding: Finding, changes: Change[]): boolean;
}

/** No real plugin comes near this. It only keeps two fixes that undo each other from running for ever. */
const MOST_FIXES = 20_000;

/** Applies fixes until none is left, checking again whatever a fix has touched. Returns the findings that were fixed. */
export function fixAll({ files, apply, reporting, unsafe, file, wants }: FixRun): Finding[] {
  const fixed: Finding[] = [];
  let check = checkOf(files());
  for (let before = -1; before < fixed.length && fixed.length < MOST_FIXES;) {
    before = fixed.length;
    const touched = new Set<string>();
    for (const finding of reported(
      file === undefined ? check.parts() : check.partsFor(file),
      reporting,
      file,
    )) {
      const fix = touched.has(finding.file) ? undefined : automaticFix(finding, unsafe);
      const changes = fix ? changesOf(fix) : [];
      const paths = changes.flatMap(pathsOf);
      if (
        changes.length === 0 ||
        paths.some((path) => touched.has(path)) ||
        wants?.(finding, changes) === false
      )
        continue;
      apply(changes);
      fixed.push(finding);
      if (changes.some(isStructural)) {
        check = checkOf(files());
        break;
      }
      for (const path of paths) for (const each of check.forget(path)) touched.add(each);
    }
  }
  return fixed;
}

/** The same, with nothing written. */
export const fixDraft = (draft: Draft, run: Omit<FixRun, 'files' | 'apply'>): Finding[] =>
  fixAll({ ...run, files: () => draft, apply: (changes) => draft.apply(changes) });
