// What a JavaScript or TypeScript file imports, read from its tokens.
import jsTokens, { type Token } from 'js-tokens';

export interface Import {
  specifier: string;
  /** It stands in a function, so it runs only when that is called. */
  isDeferred: boolean;
}

/** The code between a pair of braces, or the whole file. */
interface Block {
  /** A `try` or a condition decides whether its code runs, or must succeed. */
  isGuarded: boolean;
  isDeferred: boolean;
}

const IGNORED = /Comment$|^WhiteSpace$|^LineTerminator/;
const GUARDS = new Set(['try', 'catch', 'if', 'else', 'switch', '?', '&&', '||', '??', '??=']);
const DECLARATIONS = new Set(['const', 'let', 'var', 'function', 'class', 'export']);
const CLAUSE_MARKS = new Set(['{', '}', ',', '*']);

function literalOf(token: Token | undefined): string | undefined {
  const isLiteral = token?.type === 'StringLiteral' || token?.type === 'NoSubstitutionTemplate';
  return isLiteral ? token.value.slice(1, -1) : undefined;
}

/** `type X`, `type { X }` or `{ type X, type Y }`. */
function hasOnlyTypes(clause: string[]): boolean {
  if (clause[0] === 'type') return clause.length > 1 && clause[1] !== ',';
  return /^\{( type \S+( as \S+)?( ,)?)+ \}$/.test(clause.join(' '));
}

/** The module of the `import` or `export … from` statement that starts here. */
function declaredAt(tokens: Token[], start: number): string | undefined {
  const bare = literalOf(tokens[start + 1]);
  if (bare !== undefined) return bare;
  const clause: string[] = [];
  for (let at = start + 1; ; at++) {
    const token = tokens[at];
    if (!token || token.value === 'import' || token.value === 'export') return undefined;
    const specifier = token.value === 'from' ? literalOf(tokens[at + 1]) : undefined;
    if (specifier !== undefined) return hasOnlyTypes(clause) ? undefined : specifier;
    if (token.type !== 'IdentifierName' && !CLAUSE_MARKS.has(token.value)) return undefined;
    clause.push(token.value);
  }
}

/** The module of the `require('x')` or `import('x')` that starts here. */
function calledAt(tokens: Token[], start: number): string | undefined {
  const text = (offset: number): string => tokens[start + offset]?.value ?? '';
  if (text(1) !== '(' || text(3) !== ')') return undefined;
  // Without `await`, it is a type, or a promise whose failure may be handled anywhere.
  const isLoose = text(0) === 'import' && text(-1) !== 'await' && !['', ';'].includes(text(-1));
  const isHandled = text(0) === 'import' && text(4) === '.';
  const isType = text(-3) === 'type';
  return isLoose || isHandled || isType ? undefined : literalOf(tokens[start + 2]);
}

/** The imports that a file cannot do without. Those of types, in a `try` or under a condition are left out. */
export function importsIn(text: string): Import[] {
  const tokens = [...jsTokens(text)].filter(({ type }) => !IGNORED.test(type));
  const imports: Import[] = [];
  const outer: { block: Block; statement: Block }[] = [];
  let block: Block = { isGuarded: false, isDeferred: false };
  let statement = { ...block };
  for (const [index, { value }] of tokens.entries()) {
    const before = tokens[index - 1]?.value;
    if (before === '.' || before === '?.') continue;
    if (value === '{') {
      outer.push({ block, statement });
      block = { ...statement, isDeferred: statement.isDeferred || before === ')' };
      statement = { ...block };
    } else if (value === '}') {
      ({ block, statement } = outer.pop() ?? { block, statement });
    } else if (value === ';' || DECLARATIONS.has(value)) {
      const isExpression = value === 'function' || value === 'class';
      if (!isExpression || before === '}') statement = { ...block };
    }
    if (value === '=>' || value === 'function') statement.isDeferred = true;
    if (GUARDS.has(value)) statement.isGuarded = true;
    // An early return may skip the rest of a function.
    if (value === 'if' && block.isDeferred) block.isGuarded = true;

    const isStatement = (value === 'import' || value === 'export') && outer.length === 0;
    const declared = isStatement ? declaredAt(tokens, index) : undefined;
    if (declared !== undefined) imports.push({ specifier: declared, isDeferred: false });
    const isCall = (value === 'import' || value === 'require') && !statement.isGuarded;
    const called = isCall ? calledAt(tokens, index) : undefined;
    if (called !== undefined) imports.push({ specifier: called, isDeferred: statement.isDeferred });
  }
  return imports;
}
