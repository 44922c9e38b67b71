// What a comparison with a revision costs beside a plain check. Usage: npm run bench:revisions
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { SHARED, unpackCorpus } from '../shared/corpus.mjs';
import { scratchFolder } from '../write-files.mjs';
import { commandTime, median } from './command-time.mjs';
import { generateRepository } from './generate.mjs';

const ROUNDS = 3;
const TARGET = 3;
const COMMANDS = [['check'], ['check', '--since', 'HEAD'], ['diff', 'HEAD']];
const IDENTITY = ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com'];
const home = scratchFolder();

const filesIn = (root) => fs.readdirSync(root, { recursive: true });

/** The real repository with the most files, or else a generated one. */
function largestRepository() {
  if (!fs.existsSync(SHARED)) return generateRepository(scratchFolder(), 92);
  const corpus = unpackCorpus('repositories.tar.gz');
  const roots = fs.readdirSync(corpus).map((name) => path.join(corpus, name));
  return roots.sort((a, b) => filesIn(b).length - filesIn(a).length)[0];
}

/** The commands take turns, so that a busy moment falls on all. */
function printRows(root, state) {
  const rounds = Array.from({ length: ROUNDS }, () =>
    COMMANDS.map((command) => commandTime(command, root, home)),
  );
  const timeOf = (index, kind) => median(rounds.map((round) => round[index][kind]));
  for (const [index, command] of COMMANDS.entries()) {
    const cells = ['wall', 'cpu'].map((kind) => {
      const ratio = timeOf(index, kind) / timeOf(0, kind);
      const verdict = ratio > TARGET ? ', missed' : '';
      return `${Math.round(timeOf(index, kind))} ms, ${ratio.toFixed(1)}×${verdict}`;
    });
    console.log(`| \`${command.join(' ')}\` | ${state} | ${cells.join(' | ')} |`);
  }
}

const root = largestRepository();
const git = (...args) => execFileSync('git', [...IDENTITY, ...args], { cwd: root, stdio: 'pipe' });
git('init');
git('add', '.');
git('commit', '-m', 'Start');

console.log(`${path.basename(root)}, target ${TARGET}×\n`);
console.log('| Command | Changed | Time | CPU time, without git |\n|---|---|---|---|');
printRows(root, 'nothing');
for (const file of filesIn(root).filter((each) => path.basename(each) === 'SKILL.md'))
  fs.appendFileSync(path.join(root, file), '\nOne more line.\n');
printRows(root, 'every skill');
