// Most frontmatter is a few lines of plain text. Reading those here saves loading the YAML library, which
// takes longer than all the rest of a check. A property test holds this to the library's answers.
import type { Spot } from '../text/source';
import type { YamlField, YamlValue } from './yaml';

/** Characters that need no thought anywhere in a line: no controls, tabs, line separators or odd spaces. */
const ORDINARY =
  /^[ -~\r\n\u00a1-\u167f\u2010-\u2027\u2030-\u205e\u2060-\u2fff\u3001-\ufefe\uff00-\ufffd]*$/;
const ENTRY = /( *)([A-Za-z][\w-]{0,99}):(?: +([^\r\n]*[^\r\n ]))? *\r?\n/y;
const BLOCK_LINE = /( +)([^ \r\n][^\r\n]*)\r?\n/y;
const NOT_TEXT = /^(true|false|null)$/i;

function scalar(written: string): Pick<YamlValue, 'type' | 'text' | 'plain'> | undefined {
  if (/^"[^"\\]*"$/.test(written))
    return { type: 'string', text: written.slice(1, -1), plain: false };
  if (/^'[^']*(''[^']*){0,99}'$/.test(written))
    return { type: 'string', text: written.slice(1, -1).replaceAll("''", "'"), plain: false };
  if (written === 'true' || written === 'false')
    return { type: 'boolean', text: written, plain: true };
  const isText =
    /^[A-Za-z\u00a1-\uffff]/.test(written) && !/: |:$| #/.test(written) && !NOT_TEXT.test(written);
  return isText ? { type: 'string', text: written, plain: true } : undefined;
}

/** The fields of a block, or nothing when it holds anything that needs the library. */
export function parsePlainYaml({ source, start, end }: Spot): YamlField[] | undefined {
  const text = source.text.slice(start, end);
  let offset = 0;
  const next = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = offset;
    return pattern.exec(text);
  };

  /** A `>` or `|` text whose lines are all indented alike. */
  function blockScalar(header: string, from: number, indent: number): YamlValue | undefined {
    const lines: string[] = [];
    const depth = next(BLOCK_LINE)?.[1]?.length ?? 0;
    let line = next(BLOCK_LINE);
    if (depth <= indent) return undefined;
    while (line && line[1]?.length === depth) {
      lines.push(line[2] ?? '');
      offset += line[0].length;
      line = next(BLOCK_LINE);
    }
    const separator = header.startsWith('>') ? ' ' : '\n';
    const ending = header.endsWith('-') ? '' : '\n';
    const value = lines.join(separator) + ending;
    const to = start + text.slice(0, offset).trimEnd().length;
    return { source, start: from, end: to, type: 'string', text: value, plain: false };
  }

  /** The fields indented below a key. Only one level of them is read here. */
  function nestedMap(indent: number): YamlValue | undefined {
    const depth = next(ENTRY)?.[1]?.length ?? 0;
    if (indent > 0 || depth === 0) return undefined;
    const fields = mapping(depth);
    if (!fields) return undefined;
    const spot = source.spot(fields[0]?.key.start ?? 0, fields.at(-1)?.value.end ?? 0);
    return { ...spot, type: 'map', text: '', plain: false, fields };
  }

  function fieldValue(
    written: string | undefined,
    from: number,
    indent: number,
  ): YamlValue | undefined {
    if (written === undefined) return nestedMap(indent);
    if (/^[>|]-?$/.test(written)) return blockScalar(written, from, indent);
    const simple = scalar(written);
    return simple && { source, start: from, end: from + written.length, ...simple };
  }

  function mapping(indent: number): YamlField[] | undefined {
    const fields: YamlField[] = [];
    for (let entry = next(ENTRY); entry && entry[1]?.length === indent; entry = next(ENTRY)) {
      const [line, , name = '', written] = entry;
      const keyStart = start + offset + indent;
      const key = source.spot(keyStart, keyStart + name.length);
      const from = start + offset + line.trimEnd().length - (written?.length ?? 0);
      offset += line.length;
      const value = fieldValue(written, from, indent);

      if (!value || NOT_TEXT.test(name)) return undefined;
      fields.push({ name, key, value });
    }
    return fields;
  }

  const fields = ORDINARY.test(text) ? mapping(0) : undefined;
  return offset === text.length ? fields : undefined;
}
