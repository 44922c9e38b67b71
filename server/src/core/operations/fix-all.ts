import { reported, type Reporting } from '../config/reported';
import { type Change, changesOf, type Fix, isStructural, pathsOf } from '../edits/change';
import type { Draft } from '../edits/draft';
import { IndependentMoves } from '../edits/moves';
import type { PluginCheck } from '../engine/check';
import type { Site } from '../engine/component';
import type { Finding } from '../engine/finding';
import { moveChanges } from '../engine/move';
import type { Files } from '../files/files';
import { checkOf } from '../formats/formats';

/** The fix that may be applied without the author looking: the first, if it is allowed. */
export function automaticFix({ fixes }: Finding, unsafe: boolean): Fix | undefined {
  const fix = fixes.find(({ safety }) => safety !== 'manual');
  const isAllowed = unsafe || fix?.safety === 'safe';
  return isAllowed ? fix : undefined;
}

export interface FixChoice {
  unsafe: boolean;
  /** Fix only the findings of the rules with these ids. */
  rules?: string[];
}

export interface FixRun extends FixChoice {
  /** The plugin's files as they are now. */
  files(): Files;
  /** What the folder is, unless it is an Agent Plugin that no catalog lists. */
  site?: Site;
  apply(changes: Change[]): void;
  reporting: Reporting;
  /** Fix only this file's findings. */
  file?: string;
  /** For a move, `changes` leaves out the references that follow it. */
  wants?(finding: Finding, changes: Change[]): boolean;
}

/** No real plugin comes near this. It only keeps two fixes that undo each other from running for ever. */
const MOST_FIXES = 20_000;

interface Round {
  fixed: Finding[];
  /** A structural change ends the round, and the next needs a new check. */
  needsNewCheck: boolean;
}

/** Makes all moves that do not get in each other's way at once, since each search for references reads the whole plugin. */
function moveTogether(
  check: PluginCheck,
  findings: Finding[],
  { apply, unsafe, wants }: FixRun,
): Finding[] {
  const batch = new IndependentMoves();
  const edits: Change[][] = [];
  const fixed: Finding[] = [];
  for (const finding of findings) {
    const moving = automaticFix(finding, unsafe)?.moving;
    if (!moving || !batch.allows(moving.move)) continue;
    const { move, alongWith } = moving;
    if (wants && !wants(finding, [...alongWith, { kind: 'move', ...move }])) continue;
    batch.add(move);
    edits.push(alongWith);
    fixed.push(finding);
  }
  if (fixed.length > 0) apply(moveChanges(check.context(), batch.moves, edits.flat()));
  return fixed;
}

/** Applies the fixes that do not get in each other's way: at most one for each file. */
function fixRound(check: PluginCheck, run: FixRun): Round {
  const { apply, reporting, unsafe, rules, file, wants } = run;
  const fixed: Finding[] = [];
  const touched = new Set<string>();
  const findings = reported(check, reporting, file).filter(
    ({ rule }) => !rules || rules.includes(rule),
  );
  let hasTriedMoves = false;
  for (const finding of findings) {
    if (touched.has(finding.file)) continue;
    const fix = automaticFix(finding, unsafe);
    if (!fix) continue;
    if (fix.moving) {
      if (hasTriedMoves) continue;
      hasTriedMoves = true;
      const current = findings.filter((each) => !touched.has(each.file));
      const moved = moveTogether(check, current, run);
      if (moved.length > 0) return { fixed: [...fixed, ...moved], needsNewCheck: true };
      continue;
    }
    const changes = changesOf(fix);
    if (changes.length === 0) continue;
    const paths = changes.flatMap(pathsOf);
    if (paths.some((path) => touched.has(path))) continue;
    if (wants && !wants(finding, changes)) continue;

    apply(changes);
    fixed.push(finding);
    if (changes.some(isStructural)) return { fixed, needsNewCheck: true };
    for (const path of paths) {
      const outdated = check.forget(path);
      for (const each of outdated) touched.add(each);
    }
  }
  return { fixed, needsNewCheck: false };
}

/** Applies fixes until none is left, checking again whatever a fix has touched. Returns the findings that were fixed. */
export function fixAll(run: FixRun): Finding[] {
  const fixed: Finding[] = [];
  let check = checkOf(run.files(), run.site);
  while (fixed.length < MOST_FIXES) {
    const round = fixRound(check, run);
    if (round.fixed.length === 0) break;
    for (const finding of round.fixed) fixed.push(finding);
    if (round.needsNewCheck) check = checkOf(run.files(), run.site);
  }
  return fixed;
}

/** The same, with nothing written. */
export const fixDraft = (draft: Draft, run: Omit<FixRun, 'files' | 'apply'>): Finding[] =>
  fixAll({ ...run, files: () => draft, apply: (changes) => draft.apply(changes) });
