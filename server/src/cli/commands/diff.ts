import { isWarnedOf } from '../../core/operations/diff/model';
import { diffMarkdown, diffText } from '../../core/operations/diff/render';
import { jsonText } from '../../core/text/words';
import { diffSince } from '../../workspace/diff-since';
import { Disk } from '../../workspace/disk';
import { gitPolicy } from '../../workspace/git/run';
import { Projects } from '../../workspace/project';
import { speltAsOnDisk } from '../../workspace/spelling';
import { settingsOf } from '../checking';
import { print } from '../output';
import { type ExitCode, oneOf, parse } from '../usage';

const FORMATS = { text: diffText, json: jsonText, markdown: diffMarkdown };

export function diff(args: string[]): ExitCode {
  const { values, positionals } = parse(args, {
    format: { type: 'string', default: 'text' },
    check: { type: 'boolean' },
  });
  const format = FORMATS[oneOf('format', values.format, ['text', 'json', 'markdown'])];
  const [ref, ...given] = positionals;
  if (ref === undefined)
    throw new Error('Name the revision to compare with, as in "pluglens diff v1.2.0".');
  const paths = (given.length > 0 ? given : ['.']).map((each) => speltAsOnDisk(each));
  gitPolicy.workspace = () => paths;
  const disk = new Disk();
  const projects = new Projects(disk);
  const result = diffSince({
    disk,
    paths,
    ref,
    from: process.cwd(),
    settingsFor: (root) => settingsOf(projects, root),
  });
  print(format(result));
  return values.check && result.plugins.some(isWarnedOf) ? 1 : 0;
}
