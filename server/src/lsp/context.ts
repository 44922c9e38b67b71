import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Connection, Position, TextDocuments } from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import { type SkillSubject, skillSubject } from '../core/components/skills/skill-subject';
import { Folder } from '../core/files/folder';
import { Failure } from '../core/text/failure';
import { Source } from '../core/text/source';
import type { HostOptions } from '../protocol';
import type { Plugin, Plugins } from '../workspace/plugins';
import type { Servers } from './running-servers';
import type { Updater } from './updater';

/** What every feature works with. */
export interface Context {
  connection: Connection;
  documents: TextDocuments<TextDocument>;
  plugins: Plugins;
  servers: Servers;
  updater: Updater;
  host?: HostOptions;
  /** Where our own edits are about to move things. Such a move needs no offer to follow it. */
  ownMoves: Set<string>;
}

/** An open file of a plugin. */
export interface OpenFile {
  document: TextDocument;
  plugin: Plugin;
  folder: Folder;
  source: Source;
}

export function pathOf(uri: string): string | undefined {
  const parsed = URI.parse(uri);
  return parsed.scheme === 'file' ? parsed.fsPath : undefined;
}

/** An open document keeps the spelling that its editor gave it. */
export const uriOf = (documents: TextDocuments<TextDocument>, file: string): string =>
  documents.keys().find((uri) => pathOf(uri) === file) ?? URI.file(file).toString();

export function openFile({ documents, plugins }: Context, uri: string): OpenFile | undefined {
  const [document, path] = [documents.get(uri), pathOf(uri)];
  const [within] = path === undefined ? [] : plugins.holding(path);
  if (!document || !within) return undefined;
  const folder = new Folder(within.plugin.check.files);
  // A file past a limit gets its one error and no help.
  return (
    folder.peek(within.file) && {
      document,
      plugin: within.plugin,
      folder,
      source: new Source(within.file, document.getText()),
    }
  );
}

export function skillIn({ plugin, folder, source }: OpenFile): SkillSubject | undefined {
  const place = /^skills\//i.test(source.file)
    ? plugin.check.skillPlaces().get(source.file)
    : undefined;
  const subject = place && skillSubject(folder, place, source);
  return subject instanceof Failure ? undefined : subject;
}

export const offsetIn = ({ document }: OpenFile, position: Position): number =>
  document.offsetAt(position);

/** Text from a plugin or server, made safe for a Markdown hover. */
export const escapeMarkdown = (text: string): string => text.replace(/[!-/:-@[-`{-~]/g, '\\$&');
