// Codex has no commands. When it installs a plugin, it makes a skill of each one that is plain enough.
import { parseFrontmatter } from '../../syntax/frontmatter';
import { Failure } from '../../text/failure';
import { nameOf } from '../../text/paths';
import type { Source, Spot } from '../../text/source';

const FEATURES: [pattern: RegExp, why: string][] = [
  [/\$ARGUMENTS|\$\d/, 'takes arguments'],
  [/! ?`/, 'runs a shell command'],
  [/(?<!\S)@\S+/, 'has a word that starts with @'],
];
const MOST_BYTES = 4000;
const MOST_NAME_LENGTH = 64;
const PREFIX = 'source-command-';
/** The text that Codex puts around the description and the body, without the names in it. */
const WRAPPER_BYTES = 134;

export interface Obstacle {
  at: Spot;
  /** Completes a sentence that starts with "it". */
  why: string;
}

function featureIn(source: Source, start: number): Obstacle | undefined {
  const body = source.text.slice(start);
  for (const [pattern, why] of FEATURES) {
    const match = pattern.exec(body);
    if (!match) continue;
    const from = start + match.index;
    return { at: source.spot(from, from + match[0].length), why };
  }
  if (!body.includes('{{') || !body.includes('}}')) return undefined;
  const from = start + body.indexOf('{{');
  return { at: source.spot(from, from + 2), why: 'has a {{template}}' };
}

/** What keeps Codex from making a skill of a command, if anything. */
export function obstacleIn(source: Source): Obstacle | undefined {
  const at = source.lineAt(0);
  if (source.bom) return { at, why: 'starts with a byte order mark' };
  const frontmatter = parseFrontmatter(source);
  const invalid = { at, why: 'has frontmatter that is not valid YAML' };
  if (frontmatter instanceof Failure || frontmatter.errors.length > 0) return invalid;
  const { state, fields, bodyStart } = frontmatter;
  if (new Set(fields.map(({ name }) => name)).size < fields.length) return invalid;
  const description = fields.find(({ name }) => name === 'description')?.value.text.trim();
  if (state !== 'present' || !description) return { at, why: 'has no description' };

  const feature = featureIn(source, bodyStart);
  if (feature) return feature;
  const stem = nameOf(source.file).replace(/\.md$/, '');
  const name = PREFIX + stem;
  if (name.length > MOST_NAME_LENGTH) return { at, why: 'has too long a name' };
  const written = name + name + stem + description + source.text.slice(bodyStart).trim();
  const isTooLong = Buffer.byteLength(written) + WRAPPER_BYTES > MOST_BYTES;
  return isTooLong ? { at, why: 'would be over 4,000 bytes as a skill' } : undefined;
}
