import { type FileLink, parseLinks, possibleLinks } from '../../syntax/markdown';
import type { SkillSubject } from '../common/subjects';

const scans = new WeakMap<SkillSubject, { possible: FileLink[]; real?: FileLink[] }>();

/** The real links that pass a test. The Markdown parser runs only when a cheap scan finds a candidate. */
export function suspectLinks(
  subject: SkillSubject,
  isSuspect: (link: FileLink) => boolean,
): FileLink[] {
  const {
    source,
    frontmatter: { bodyStart },
  } = subject;
  const scan = scans.get(subject) ?? { possible: possibleLinks(source, bodyStart) };
  scans.set(subject, scan);
  if (!scan.possible.some(isSuspect)) return [];
  scan.real ??= parseLinks(source, bodyStart);
  return scan.real.filter(isSuspect);
}
