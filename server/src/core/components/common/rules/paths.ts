import { mcp, skill, skillText, skillWith } from '../../../engine/examples';
import { moveFix } from '../../../engine/move';
import type { Rule } from '../../../engine/rule';
import { nameOf } from '../../../text/paths';
import { wholePath } from '../../../text/source';
import type { PathSubject } from '../subjects';

export const fileOutsidePlugin: Rule<PathSubject> = {
  id: 'file-outside-plugin',
  severity: 'error',
  summary: 'A manifest, mcp.json or skill is linked from outside the plugin.',
  explanation:
    'Clients follow symbolic links only while they stay inside the plugin. What lies outside is not installed with it. Copy or move the real file in.',
  spec: 'Agent Plugins §4.1',
  bad: { '../report/SKILL.md': skillText(), 'skills/report': { link: '../../report' } },
  good: skill(),
  check({ path, place, cost }, report) {
    if (place.kind !== 'outside') return;
    report(
      wholePath(path),
      `${path} is reached through a link that leads outside the plugin, so ${cost}. Put the real thing in the link's place.`,
    );
  },
};

export const fileNameCase: Rule<PathSubject> = {
  id: 'file-name-case',
  severity: 'error',
  summary: 'SKILL.md, skills or mcp.json is spelt in another letter case.',
  explanation:
    'Clients look for these exact names. Another case may work on your own disk and still fail for users on Linux.',
  spec: 'Agent Plugins §6.1, §7.1',
  bad: { 'skills/report/skill.md': skillText() },
  good: skill(),
  check(subject, report) {
    const { path, place, cost } = subject;
    if (place.kind !== 'missing' || place.spelt === undefined) return;
    const written = nameOf(place.spelt);
    const wanted = nameOf(path);
    const fix = moveFix(subject, `Rename to ${wanted}`, { from: place.spelt, to: path });
    report(
      wholePath(place.spelt),
      `${written} is not spelt exactly ${wanted}, so ${cost}. Rename it.`,
      { fixes: [fix] },
    );
  },
};

export const fileOverLimit: Rule<PathSubject> = {
  id: 'file-over-limit',
  severity: 'error',
  summary: 'A file is too large or too deeply nested to check.',
  explanation:
    'Pluglens reads files of up to 4 MiB, with up to 100 levels of nesting, 100 YAML aliases and 50,000 YAML tokens. Real plugins stay far below these. What cannot be checked counts as not loading.',
  spec: 'A limit of Pluglens',
  bad: skillWith(`metadata: ${'['.repeat(101)}${']'.repeat(101)}`),
  good: skill(),
  check({ path, failure }, report) {
    if (!failure.overLimit) return;
    report(
      wholePath(path),
      `${path} ${failure.cause}, so it is not checked and counts as not loading. Make it smaller.`,
    );
  },
};

type Unreadability = 'encoding' | 'dangling' | 'other';

function unreadabilityOf({ place, failure }: PathSubject): Unreadability {
  if (place.kind === 'broken' && place.cause.includes('does not exist')) return 'dangling';
  return failure.cause.includes('UTF-8') ? 'encoding' : 'other';
}

export const fileUnreadable: Rule<PathSubject, Unreadability> = {
  id: 'file-unreadable',
  severity: 'error',
  summary: 'A file or folder that clients need cannot be read.',
  explanation:
    'plugin.json, mcp.json and SKILL.md must be regular files of UTF-8 text, and skills must be a folder. A dangling link, a link loop or a lack of permission costs that part alone.',
  spec: 'Agent Plugins §6.2',
  bad: { 'mcp.json': { link: 'gone.json' } },
  good: mcp({}),
  check(subject, report) {
    const { path, place, failure, cost } = subject;
    // These causes have rules of their own, above.
    if (place.kind === 'outside' || failure.overLimit) return;
    if (place.kind === 'missing' && place.spelt !== undefined) return;
    const kind = unreadabilityOf(subject);
    const remedy = kind === 'encoding' ? 'Save it as UTF-8.' : 'Repair or remove it.';
    report(wholePath(path), `${path} ${failure.cause}, so ${cost}. ${remedy}`, { kind });
  },
};
