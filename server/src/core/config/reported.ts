import { graded, isOwn, judgesOf } from '../clients/grade';
import { lossIn, tolerates } from '../clients/predict';
import { isAboutSkills, type Profile } from '../clients/profile';
import { clientsOf, formatsInPlay, formatsReadBy, minds } from '../clients/readers';
import { looksAt } from '../clients/skill-homes';
import type { PluginCheck } from '../engine/check';
import type { Format } from '../engine/component';
import { byPlace, type Finding, type Severity, SEVERITY_RANK } from '../engine/finding';
import { ruleCrashed } from '../engine/run-rules';
import type { Part } from '../engine/verdict';
import { join } from '../text/paths';
import { listed } from '../text/words';
import { checkoutFindings, sparingTextLinks } from './checkout';
import { merged } from './merge-formats';
import type { Project } from './project';

/** What the author asked to hear about one plugin. */
export interface Reporting {
  project: Project;
  /** The plugin's root, relative to the project file's folder. */
  root: string;
  /** Inferred from the plugin when none are named. */
  clients?: readonly Profile[];
}

/** The severity that the project gives a finding, or nothing when it is not to be shown. */
function severityOf(finding: Finding, { project, root }: Reporting): Severity | undefined {
  const path = join(root, finding.file);
  const level = project.level(finding.rule, path) ?? finding.severity;
  if (level === 'off') return undefined;
  const isCrash = finding.rule === ruleCrashed.id;
  if (project.ignores(path) && !isCrash) return undefined;
  return level;
}

/** A winner that is turned off, or set lower than this finding, hides nothing. */
function isOutranked(finding: Finding, severity: Severity, reporting: Reporting): boolean {
  return (finding.outrankedBy ?? []).some((winner) => {
    const level = severityOf(winner, reporting);
    return level !== undefined && SEVERITY_RANK[level] <= SEVERITY_RANK[severity];
  });
}

/** An error or warning at the same place, whose message a client's loss can join. */
function twinOf(finding: Finding, shown: Finding[]): Finding | undefined {
  return shown.find((other) => other.severity !== 'info' && byPlace(other, finding) === 0);
}

/** A client, and the format in which it comes upon a part. */
type Reader = [Profile, Format];

/** Skill rules speak of strict clients, so a message names the readers that are more lenient. */
function leniency(part: Part, readers: Reader[], finding: Finding): string[] {
  const names = readers
    .filter(([profile, format]) => tolerates(profile, format, part, finding))
    .map(([profile]) => profile.name);
  if (names.length === 0) return [];
  return [`${listed(names)} ${names.length === 1 ? 'loads' : 'load'} it all the same.`];
}

function shownIn(
  part: Part,
  readers: Reader[],
  reporting: Reporting,
  file?: string,
  isPortable = true,
): Finding[] {
  const { scope, findings } = part;
  const shown: Finding[] = [];
  for (const finding of findings) {
    if (file !== undefined && finding.file !== file) continue;
    const severity = severityOf(finding, reporting);
    if (severity === undefined) continue;
    const losses = readers
      .map(([profile, format]) => lossIn(profile, format, scope, finding))
      .filter(Boolean);
    const isQuiet = finding.latent || isOutranked(finding, severity, reporting);
    if (isQuiet && losses.length === 0) continue;

    const lenient = isPortable ? [] : leniency(part, readers, finding);
    const message = [finding.message, ...losses, ...lenient].join(' ');
    // An author who raises a rule wants to see each place.
    const isRaised = SEVERITY_RANK[severity] < SEVERITY_RANK[finding.severity];
    const twin = isQuiet && twinOf(finding, shown);
    if (twin) twin.message += ` ${message}`;
    else shown.push({ ...finding, severity, message, convention: finding.convention && !isRaised });
  }
  return shown;
}

/** Findings that running a server has shown. */
export const reportedLive = (
  parts: readonly Part[],
  reporting: Reporting,
  file?: string,
): Finding[] => parts.flatMap((part) => shownIn(part, [], reporting, file));

/** The findings to show, in the order of their places: all of them, or one file's. */
export function reported(check: PluginCheck, reporting: Reporting, file?: string): Finding[] {
  const clients = clientsOf(check, reporting.clients);
  const formats = formatsInPlay(check, clients);
  const read = (format: Format): Part[] =>
    file === undefined ? check.parts(format) : check.partsFor(file, format);
  const partsIn = new Map(formats.map((format) => [format, new Set(read(format))]));
  const judges = formats
    .filter((format) => isOwn(check, format))
    .flatMap((format) => judgesOf(format));
  const readers = [...new Set([...clients, ...judges])].flatMap((profile) =>
    formatsReadBy(profile, check).map((format): Reader => [profile, format]),
  );

  function readersOf(format: Format, part: Part): Reader[] {
    if (format.kind === 'skills') {
      const concerned = [...new Set([...clients, ...judgesOf(format, part.file)])];
      const reading = concerned.filter((profile) => looksAt(profile, format, part.file));
      return reading.map((profile) => [profile, format]);
    }
    // A client may also lose by not reading a portable file.
    if (format.kind === 'portable' && !isAboutSkills(part.scope))
      return clients
        .filter((profile) => minds(profile, check, part.scope))
        .map((profile) => [profile, format]);
    return readers.filter(([, each]) => partsIn.get(each)?.has(part));
  }

  function shownFor(format: Format): Finding[] {
    const isPortable = check.format.kind === 'portable';
    const faulty = [...(partsIn.get(format) ?? [])].filter(({ findings }) => findings.length > 0);
    // Parts that one fault costs together share their findings.
    const distinct = new Map(faulty.map((part) => [part.findings, part]));
    const shown = [...distinct.values()].flatMap((part) =>
      shownIn(graded(check, format, part), readersOf(format, part), reporting, file, isPortable),
    );
    const isUnread = isPortable && format.yields;
    return isUnread ? shown.filter((finding) => format.manifests.includes(finding.file)) : shown;
  }

  const byFormat = formats.map((format) => ({ format, findings: shownFor(format) }));
  const ofCheckout = checkoutFindings(check).flatMap((finding) => {
    const isAsked = file === undefined || finding.file === file;
    const severity = isAsked ? severityOf(finding, reporting) : undefined;
    return severity ? { ...finding, severity } : [];
  });
  return [...sparingTextLinks(check, merged(byFormat)), ...ofCheckout].sort(byPlace);
}
