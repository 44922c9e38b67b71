import {
  Composer,
  type Document,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  Lexer,
  Parser,
  type ParsedNode,
} from 'yaml';
import { Failure } from '../text/failure';
import {
  MAX_ALIASES,
  MAX_DEPTH,
  MAX_YAML_TOKENS,
  TOO_DEEP,
  TOO_MANY_ALIASES,
  TOO_MUCH_YAML,
} from '../text/limits';
import { type Spot, textOf } from '../text/source';

export interface YamlValue extends Spot {
  type: 'string' | 'number' | 'boolean' | 'null' | 'list' | 'map';
  /** A string's value; for any other scalar, what was written. */
  text: string;
  /** Written without quotes or a block indicator. */
  plain: boolean;
  /** An anchor, alias or tag is on it, in it or around it, so an edit here may not mean what it says. */
  tied?: true;
  items?: YamlValue[];
  fields?: YamlField[];
}

export interface YamlField {
  name: string;
  key: Spot;
  value: YamlValue;
}

export interface YamlError extends Spot {
  message: string;
}

export interface Yaml {
  value: YamlValue;
  error?: YamlError;
}

/** The values that have an anchor so far, each with the number of aliases inside it. */
export type Anchors = Map<string, { value: YamlValue; uses: number }>;

const childrenOf = ({ items, fields }: YamlValue): YamlValue[] =>
  items ?? fields?.map(({ value }) => value) ?? [];

/** Feeds the parser by hand, so that the limits stop it before anything recursive runs. */
function compose(text: string): Document.Parsed[] | Failure {
  const parser = new Parser();
  const tokens = [];
  let lexemes = 0;
  for (const lexeme of new Lexer().lex(text)) {
    lexemes++;
    if (lexemes > MAX_YAML_TOKENS) return new Failure(TOO_MUCH_YAML, true);
    tokens.push(...parser.next(lexeme));
    // The stack also holds the document and the scalar being read.
    if (parser.stack.length > MAX_DEPTH + 2) return new Failure(TOO_DEEP, true);
  }
  tokens.push(...parser.end());
  // Repeated keys are found by a rule: the library's own search is quadratic.
  return [
    ...new Composer({ uniqueKeys: false, logLevel: 'silent' }).compose(tokens, true, text.length),
  ];
}

/** Parses a stretch of a file. Every spot in the result is an offset into the whole file. */
export function parseYaml(block: Spot, anchors: Anchors = new Map()): Yaml | Failure {
  const { source } = block;
  // YAML takes a lone carriage return for a line end, but the library does not.
  const documents = compose(textOf(block).replace(/\r(?!\n)/g, '\n'));
  if (documents instanceof Failure) return documents;
  const [document, second] = documents;
  const spot = (start: number, end: number): Spot =>
    source.spot(Math.min(block.start + start, block.end), Math.min(block.start + end, block.end));
  let aliases = 0;
  let error: YamlError | undefined;

  function convert(node: ParsedNode | null, fallback: Spot, isInTied = false): YamlValue {
    if (!node) return { ...fallback, type: 'null', text: '', plain: true };
    const whole = spot(node.range[0], node.range[1]);
    while (whole.end > whole.start && /\s/.test(source.text.charAt(whole.end - 1))) whole.end--;
    if (isAlias(node)) {
      const anchor = anchors.get(node.source);
      aliases += 1 + (anchor?.uses ?? 0);
      if (!anchor)
        error ??= {
          ...whole,
          message: 'a leading * names an anchor, and there is none of that name',
        };
      return { type: 'null', text: '', ...anchor?.value, ...whole, plain: false, tied: true };
    }
    const isTied = isInTied || node.anchor !== undefined || node.tag !== undefined;
    const before = aliases;
    const { start, end } = whole;
    const value: YamlValue = { source, start, end, type: 'null', text: '', plain: false };
    if (isScalar(node)) {
      const type = node.value === null ? 'null' : typeof node.value;
      value.type = type === 'null' || type === 'number' || type === 'boolean' ? type : 'string';
      value.text = typeof node.value === 'string' ? node.value : node.source;
      value.plain = node.type === 'PLAIN';
    } else if (isSeq(node)) {
      value.type = 'list';
      value.items = node.items.map((item) => convert(item, whole, isTied));
    } else if (isMap(node)) {
      value.type = 'map';
      value.fields = node.items.map((pair) => {
        const key = convert(pair.key, whole);
        return {
          name: key.text,
          key: source.spot(key.start, key.end),
          value: convert(pair.value, source.spot(key.end, key.end), isTied),
        };
      });
    }
    if (isTied || childrenOf(value).some(({ tied }) => tied)) value.tied = true;
    if (node.anchor) anchors.set(node.anchor, { value, uses: aliases - before });
    return value;
  }

  const value = convert(document?.contents ?? null, block);
  if (aliases > MAX_ALIASES) return new Failure(TOO_MANY_ALIASES, true);
  const first = document?.errors[0];
  if (first)
    error = {
      ...spot(...first.pos),
      message: first.message.charAt(0).toLowerCase() + first.message.slice(1),
    };
  if (second)
    error ??= {
      ...spot(second.range[0], second.range[0] + 1),
      message: 'a second YAML document starts here',
    };
  return { value, error };
}
