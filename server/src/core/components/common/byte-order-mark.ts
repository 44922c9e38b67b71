import type { Fix } from '../../edits/change';
import type { Source, Spot } from '../../text/source';

export const firstCharacter = (source: Source): Spot =>
  source.spot(0, Math.min(1, source.lineAt(0).end));

export const removeBomFix = (source: Source): Fix => ({
  title: 'Remove the byte order mark',
  safety: 'safe',
  changes: [{ kind: 'remove-bom', source }],
});
