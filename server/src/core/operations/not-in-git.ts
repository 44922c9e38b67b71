// What tells a plugin as installed from the author's working folder.
import { posix } from 'node:path';
import { ownParts } from '../clients/grade';
import { ignoredByGit } from '../components/common/rules/ignored-by-git';
import { notInGit } from '../components/common/rules/not-in-git';
import { reported, reportedLive, type Reporting } from '../config/reported';
import type { PluginCheck } from '../engine/check';
import type { Finding } from '../engine/finding';
import { findingOf } from '../engine/run-rules';
import type { Part } from '../engine/verdict';
import type { Files } from '../files/files';
import { quote } from '../secrets/masking';
import { wholePath } from '../text/source';

function untrackedPart(part: Part, working: Files): Part[] {
  const isIgnored = working.ignored(part.file, 'file');
  // A client's ignored file is the author's own setup.
  if (isIgnored && !part.findings.some(({ rule }) => rule === ignoredByGit.id)) return [];
  const remedy = isIgnored ? 'Git ignores it, so run git add -f on it.' : 'Run git add on it.';
  const message = `${quote(part.file)} is not in git, so users do not get it. ${remedy}`;
  return [{ ...part, findings: [findingOf(notInGit, part.scope, wholePath(part.file), message)] }];
}

/** A finding for each file that holds parts in the working folder, and that users lack. */
export function untrackedParts(
  installed: Files,
  working: PluginCheck,
  reporting: Reporting,
): Finding[] {
  const parts = working.site.formats.flatMap((format) => working.parts(format));
  const byFile = new Map([...parts, ...ownParts(working)].map((part) => [part.file, part]));
  const untracked = [...byFile.values()].filter(({ file }) => installed.isUntracked(file));
  return reportedLive(
    untracked.flatMap((part) => untrackedPart(part, working.files)),
    reporting,
  );
}

const placeOf = ({ rule, file, range }: Finding): string => JSON.stringify([rule, file, range]);

/** Those of the findings as installed that the working folder does not have. */
export function onlyAsInstalled(
  findings: Finding[],
  working: PluginCheck,
  reporting: Reporting,
): Finding[] {
  const shared = new Set(reported(working, reporting).map(placeOf));
  return findings.filter((finding) => !shared.has(placeOf(finding)));
}

/**
 * Tells the author to add the file, whatever else a rule suggests. `missed` are the paths that the
 * check looked for and that only git lacks. An import may name one without its extension.
 */
export function blamingGit(finding: Finding, missed: readonly string[]): Finding {
  const { message } = finding;
  if (message.includes('git add')) return { ...finding, fixes: [] };
  const file = missed.find((each) => message.includes(posix.parse(each).name));
  if (file === undefined) return finding;
  const remedy = `You have ${quote(file)}, but it is not in git: run git add on it.`;
  return { ...finding, message: `${message} ${remedy}`, fixes: [] };
}
