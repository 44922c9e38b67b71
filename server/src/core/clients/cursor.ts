import { cursorFormat } from '../formats/cursor';
import type { Profile } from './profile';

/** Its loader is not public, so this rests on the schemas and samples in cursor/plugins. */
export const cursor: Profile = {
  id: 'cursor',
  name: 'Cursor',
  version: 'public schema',
  date: '2026-08-07',
  basis: 'source',
  format: cursorFormat,
  unknownElsewhere: true,
  facts: [],
};
