import { posix } from 'node:path';
import { replaceFix } from '../../../edits/change';
import { skill } from '../../../engine/examples';
import type { Rule } from '../../../engine/rule';
import { quote } from '../../../secrets/credentials';
import { linkText } from '../../../syntax/markdown';
import { climbsOut, parentOf } from '../../../text/paths';
import type { LinkReference } from '../../common/markdown-links';
import { ignoredByGit } from '../../common/rules/ignored-by-git';
import type { SkillSubject } from '../skill-subject';

/** Skills show the model sample output, such as `[title](url)`. Those name no file. */
const isSample = ({ written }: LinkReference): boolean =>
  !/\/|\.\w+$/.test(written) ||
  /[{}<>$*…|"]|\.\.\.|^(\.\/)?(relative\/)?path\/to\/|^[A-Z_]+\//.test(written);

export const linkBroken: Rule<SkillSubject> = {
  id: 'link-broken',
  severity: 'warning',
  summary: 'A link or image in SKILL.md names a file that is not there.',
  explanation:
    "A model follows these links to read more, and finds nothing. Paths start from the skill's folder, and letter case counts on Linux. Links inside code, and samples such as [title](url), are left alone.",
  spec: 'Agent Skills, File references',
  bad: { ...skill(undefined, 'See [the guide](Guide.md).\n'), 'skills/report/guide.md': '' },
  good: { ...skill(undefined, 'See [the guide](guide.md).\n'), 'skills/report/guide.md': '' },
  check(subject, report) {
    const { folder, source } = subject;
    const isBroken = (link: LinkReference): boolean => {
      const place = folder.locate(link.target);
      return (
        place.kind === 'broken' ||
        (place.kind === 'missing' && (place.spelt !== undefined || !isSample(link)))
      );
    };
    for (const link of subject.references(isBroken)) {
      const place = folder.locate(link.target);
      const spelt = place.kind === 'missing' ? place.spelt : undefined;
      // The usual slips: Windows separators, a path written from the plugin's root, and a forgotten subfolder.
      const slips = ['', 'references', 'assets', 'scripts']
        .map((inner) =>
          posix.join(parentOf(source.file), inner, link.written.replaceAll('\\', '/')),
        )
        .concat(posix.normalize(link.written));
      const meant = spelt ?? slips.find((path) => folder.locate(path).kind === 'file');
      const text = meant === undefined ? undefined : linkText(source.file, meant, link.written);
      const fault = spelt
        ? 'differs in letter case from the file, so on Linux'
        : `${place.kind === 'broken' ? place.cause : 'does not exist'}, so`;
      report(
        link.spot,
        `${quote(link.written)} ${fault} the model cannot open it. ${text ? `Use ${quote(text)}.` : 'Correct the path, or add the file.'}`,
        {
          fixes: [
            text !== undefined &&
              replaceFix(`Change to ${text}`, spelt ? 'safe' : 'unsafe', link.spot, text),
          ],
        },
      );
    }
  },
};

export const linkOutsidePlugin: Rule<SkillSubject> = {
  id: 'link-outside-plugin',
  severity: 'warning',
  outranks: [ignoredByGit],
  summary: 'A link in SKILL.md leads out of the plugin.',
  explanation:
    "Only the plugin's folder is installed, and clients deny paths that leave it. Links to other skills, or to anywhere else in the plugin, are fine.",
  spec: 'Agent Plugins §4.1',
  bad: skill(undefined, 'See [the guide](../../../guide.md).\n'),
  good: { ...skill(undefined, 'See [the guide](../../guide.md).\n'), 'guide.md': '' },
  check(subject, report) {
    // A symbolic link below skills/ that leads out has a finding of its own.
    const leaves = ({ target }: LinkReference): boolean =>
      climbsOut(target) ||
      (!target.startsWith('skills/') && subject.folder.locate(target).kind === 'outside');
    for (const link of subject.references(leaves)) {
      report(
        link.spot,
        `${quote(link.written)} is outside the plugin, so it is missing after install. Copy the file into the skill, or link to its web address.`,
      );
    }
  },
};
