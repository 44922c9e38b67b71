// Measures real files beside each baseline. Usage: npm run bench [-- folder-of-plugins…]
import fs from 'node:fs';
import path from 'node:path';
import { SHARED } from '../shared/corpus.mjs';
import { compareCheck, compareEdits, compareStart, printHead, printMemory } from './compare.mjs';
import { printOtherCheckers } from './other-checkers.mjs';
import { unpackRealFiles } from './real-files.mjs';

const SKILLS = 150;
const ALL_OPEN = 'all the real repositories open';

async function measureRealFiles() {
  const { small, assembled, corpus, repositories, manifest, skill } = unpackRealFiles(SKILLS);
  printHead();
  await compareCheck('a small real plugin', 2, small);
  await compareCheck(`a plugin of ${SKILLS} real skills`, 3, assembled);
  await compareCheck('all the real repositories', 3, corpus);
  await compareStart(ALL_OPEN, repositories, manifest);
  await compareEdits(ALL_OPEN, 2, repositories, manifest);
  await printMemory(ALL_OPEN, repositories, skill, 2500);
  await printOtherCheckers(repositories);
}

async function measureFolders(folders) {
  printHead();
  for (const folder of folders) await compareCheck(path.basename(folder), 3, folder);
}

const given = process.argv
  .slice(2)
  .map((folder) => path.resolve(process.env.INIT_CWD ?? '', folder));

if (given.length > 0) await measureFolders(given);
else if (fs.existsSync(SHARED)) await measureRealFiles();
else
  console.log(
    'There is no ../shared, which holds the real files. Left out: `check` on a small plugin, on 150 skills and on the repositories; the first diagnostic; edits; memory; the other checkers.\nMeasure your own with `npm run bench -- folder`, or generated ones with `npm run bench:generated`.',
  );
