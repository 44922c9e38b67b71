import type { Change } from '../../edits/change';
import type { Draft } from '../../edits/draft';
import type { Folder } from '../../files/folder';
import type { NativeClient } from '../../formats/native/native-format';
import type { NativeManifest } from '../../formats/native/read-native';

export const CLIENT_NAMES: Record<NativeClient, string> = {
  'claude-code': 'Claude Code',
  codex: 'Codex',
  cursor: 'Cursor',
  copilot: 'Copilot',
  gemini: 'Gemini CLI',
};

export interface Report {
  done: string[];
  /** Where native files disagree, and which one won. */
  decided: string[];
  /** What has no portable form. */
  left: string[];
  /** What changes in a client once the root manifest exists. */
  clients: string[];
}

/** One migration under way. Each step sees the files as the earlier steps left them. */
export interface Migration {
  draft: Draft;
  folder: Folder;
  folderName: string;
  /** The native manifests as they are now, the winning one first. */
  natives(): NativeManifest[];
  report: Report;
  apply(what: string, ...changes: Change[]): void;
}
