// Add CI Check: a GitHub workflow, and the copy of the command that it runs.
import fs from 'node:fs';
import path from 'node:path';
import { type Change, editing } from '../core/edits/change';
import { Failure } from '../core/text/failure';
import { Source } from '../core/text/source';
import { COMMAND_FOLDER, WORKFLOW_FILE } from '../protocol';
import { applyChanges } from './apply';
import { runGit } from './git/run';
import { relativePath } from './paths';
import { readText } from './read-text';

const COMMAND = `${COMMAND_FOLDER}/pluglens.js`;

/** The same for every repository, so that no name from one can become part of a script. */
const WORKFLOW = `name: Pluglens
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Check that every plugin loads
        run: node ${COMMAND} check --as-installed --format github
      - name: Compare saved snapshots, without starting a server
        shell: bash
        run: |
          git ls-files -z ':(glob)**/pluglens.snapshot.json' | while IFS= read -r -d '' file; do
            node ${COMMAND} snapshot "$(dirname "./$file")" --as-installed --offline --check "./$file"
          done
`;

/** These keep the repository's own settings away from the copy. */
const OWN_SETTINGS = {
  'package.json': '{ "private": true, "type": "commonjs" }\n',
  '.gitignore': '# CI needs every file here, whatever the repository ignores.\n!*\n',
  '.gitattributes': '* -text -filter linguist-generated\n',
};

/** The text of each file of the command, by its path in the repository. */
function commandFiles(dist: string): [file: string, text: string][] {
  const built = fs
    .readdirSync(dist, { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.(js|txt)$/.test(file) && file !== 'extension.js')
    .map((file) => path.join(dist, file));
  // Packaging renames the licence.
  const home = path.dirname(dist);
  const licence = fs.readdirSync(home).find((name) => name.startsWith('LICENSE')) ?? 'LICENSE';
  const texts: Record<string, string> = { ...OWN_SETTINGS };
  texts['LICENSE.txt'] = fs.readFileSync(path.join(home, licence), 'utf8');
  for (const file of built) texts[relativePath(dist, file)] = fs.readFileSync(file, 'utf8');
  return Object.entries(texts).map(([file, text]) => [`${COMMAND_FOLDER}/${file}`, text]);
}

function changeFor(repository: string, file: string, text: string): Change[] {
  const target = path.join(repository, file);
  if (!fs.lstatSync(target, { throwIfNoEntry: false })) return [{ kind: 'create', file, text }];
  const now = readText(target);
  if (now instanceof Failure) throw new Error(`${file} ${now.cause}, so nothing was changed.`);
  const withoutReturns = (each: string): string => each.replaceAll('\r\n', '\n');
  if (withoutReturns(now.text) === withoutReturns(text)) return [];
  return [editing(new Source(file, now.text), [{ start: 0, end: now.text.length, text }])];
}

function changesFor(repository: string, dist: string, keep: string[]): Change[] {
  const files: [string, string][] = [...commandFiles(dist), [WORKFLOW_FILE, WORKFLOW]];
  return files
    .filter(([file]) => !keep.includes(file))
    .flatMap(([file, text]) => changeFor(repository, file, text));
}

const replacedBy = (changes: Change[]): string[] =>
  changes.flatMap((change) => (change.kind === 'edit' ? [change.source.file] : []));

/** What adding the check would do. `dist` is the folder of the running command. */
export function planCiCheck(
  repository: string,
  dist: string,
): { isCurrent: boolean; replaces: string[] } {
  const changes = changesFor(repository, dist, []);
  return { isCurrent: changes.length === 0, replaces: replacedBy(changes) };
}

/** Writes all or nothing. Of the files that exist, it changes only those in `replace`. */
export function addCiCheck(repository: string, dist: string, replace: string[]): void {
  const keep = planCiCheck(repository, dist).replaces.filter((file) => !replace.includes(file));
  applyChanges(repository, changesFor(repository, dist, keep));
}

/** Which of the files that CI needs would be missing from a clone. */
export function ignoredByGit(repository: string, manifest: string): string[] {
  const needed = [WORKFLOW_FILE, COMMAND, relativePath(repository, manifest)];
  // Git fails when it ignores none of them.
  const isIgnored = (file: string): boolean =>
    !(runGit(repository, ['check-ignore', '--quiet', '--', `./${file}`]) instanceof Failure);
  return needed.filter(isIgnored);
}
