import type { Change } from '../../edits/change';
import { Draft } from '../../edits/draft';
import { summaryOf, verdictOf } from '../../engine/verdict';
import type { Files } from '../../files/files';
import { Folder } from '../../files/folder';
import { detect } from '../../formats/detect';
import { checkOf } from '../../formats/formats';
import type { NativeClient } from '../../formats/native/native-format';
import { NATIVE_MANIFESTS } from '../../formats/native/native-formats';
import { nativeManifests } from '../../formats/native/read-native';
import { SKILL_FILE } from '../../spec/agent-skills';
import { field, objectIn } from '../../syntax/json';
import { inert } from '../../text/words';
import { carryComponents } from './carry-components';
import { CLIENT_NAMES, type Migration, type Report } from './migration';
import { placeSkills } from './place-skills';
import { writeManifest } from './write-manifest';
import { writeServers } from './write-servers';

export interface MigrationOptions {
  folderName: string;
  from?: NativeClient;
  replaceMcp?: boolean;
}

export interface Plan {
  changes: Change[];
  /** Markdown that also reads well in a terminal. */
  report: string;
  canReplaceMcp: boolean;
}

const COPILOT_MANIFEST = '.github/plugin/plugin.json';

/** Copilot's native manifest may sit at the root, where the portable one has to go. */
function clearRoot({ folder, apply }: Migration): void {
  if (folder.isFree('plugin.json')) return;
  const source = folder.peek('plugin.json');
  const object = objectIn(source);
  if (!source || !object)
    throw new Error('plugin.json is not a readable JSON object. Repair it first.');
  const detection = detect({
    folder: '',
    named: true,
    text: source.text,
    has: (path) => folder.locate(path).kind !== 'missing',
  });
  if (detection === 'plugin' && field(object, '$schema')) return;
  if (detection === 'foreign')
    throw new Error(
      'plugin.json belongs to another product, so there is no place for the portable manifest.',
    );
  if (!folder.isFree(COPILOT_MANIFEST))
    throw new Error(
      `Both plugin.json and ${COPILOT_MANIFEST} are native manifests. Merge them into the second first.`,
    );
  apply(`Kept the native plugin.json as ${COPILOT_MANIFEST}.`, {
    kind: 'move',
    from: 'plugin.json',
    to: COPILOT_MANIFEST,
  });
}

function checkSources(
  { folder, natives, report }: Migration,
  from: NativeClient | undefined,
): void {
  const broken = NATIVE_MANIFESTS.find(
    ({ file }) => folder.locate(file).kind !== 'missing' && !objectIn(folder.peek(file)),
  );
  if (broken) throw new Error(`${broken.file} is not a readable JSON object. Repair it first.`);
  const clients = natives().map(({ client }) => client);
  if (from && !clients.includes(from))
    throw new Error(`There is no ${CLIENT_NAMES[from]} manifest here to migrate from.`);
  if (from) report.decided.push(`${CLIENT_NAMES[from]}'s files win every disagreement, as asked.`);
  if (
    clients.length === 0 &&
    ['plugin.json', SKILL_FILE, 'skills', '.mcp.json'].every((path) => folder.isFree(path))
  ) {
    throw new Error(
      'There is nothing to migrate here: no manifest of Claude Code, Codex, Cursor, Copilot or Gemini CLI, and no skill.',
    );
  }
}

function reportText(report: Report, outcome: string): string {
  const sections: [string, string[]][] = [
    ['Changes', report.done],
    ['Disagreements', report.decided],
    ['No portable form', report.left],
    ['What changes in clients', report.clients],
  ];
  const text = sections
    .filter(([, lines]) => lines.length > 0)
    .map(
      ([title, lines]) =>
        `## ${title}\n\n${[...new Set(lines)].map((line) => `- ${line}\n`).join('')}\n`,
    );
  return inert(`${text.join('')}${outcome}\n`);
}

/** Works out a migration without writing anything. Throws a message for the author when there can be none. */
export function planMigration(
  files: Files,
  { folderName, from, replaceMcp = false }: MigrationOptions,
): Plan {
  const draft = new Draft(files);
  const folder = new Folder(draft);
  const report: Report = { done: [], decided: [], left: [], clients: [] };
  const migration: Migration = {
    draft,
    folder,
    folderName,
    report,
    natives: () =>
      nativeManifests(folder).sort((a, b) => Number(b.client === from) - Number(a.client === from)),
    apply(what, ...changes) {
      draft.apply(changes);
      report.done.push(what);
    },
  };
  clearRoot(migration);
  checkSources(migration, from);
  placeSkills(migration);
  const canReplaceMcp = writeServers(migration, replaceMcp);
  carryComponents(migration);
  writeManifest(migration);
  const changes = draft.changes();
  const summary = summaryOf(verdictOf(checkOf(draft).parts()));
  return {
    changes,
    canReplaceMcp,
    report: reportText(
      report,
      changes.length > 0
        ? `As an Agent Plugin it ${summary}.`
        : `Nothing to change. As an Agent Plugin it ${summary}.`,
    ),
  };
}
