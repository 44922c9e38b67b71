import { posix } from 'node:path';
import type { CompletionItem, CompletionItemKind } from 'vscode-languageserver/node';
import type { Folder } from '../../core/files/folder';
import { CLIENT_SKILL_FIELDS, isSkillFile, SKILL_SCHEMA } from '../../core/spec/agent-skills';
import { LICENSE_IDS } from '../../core/spec/licenses';
import { findFences, yamlText } from '../../core/syntax/frontmatter';
import { parseJson, stringAt } from '../../core/syntax/json';
import { Failure } from '../../core/text/failure';
import { isOpaque, parentOf } from '../../core/text/paths';
import { rangeOf, type Spot, textOf } from '../../core/text/source';
import { inJson } from '../../core/text/words';
import { type Context, offsetIn, openFile, type OpenFile } from '../context';
import { jsonFile } from '../json-service';
import { PLACEHOLDERS, serverFieldOf } from './server-strings';

const KINDS = { variable: 6, field: 10, value: 12, snippet: 15, file: 17, folder: 19 } as const;

const item = (
  label: string,
  kind: CompletionItemKind,
  over: Spot,
  newText = label,
  more: Partial<CompletionItem> = {},
): CompletionItem => ({ label, kind, textEdit: { range: rangeOf(over), newText }, ...more });

/** The entries of the folder that `typed` has reached, replacing its last segment. */
function pathItems(
  folder: Folder,
  base: string,
  typed: Spot,
  encode: (name: string) => string,
  foldersOnly = false,
): CompletionItem[] {
  const text = textOf(typed);
  const cut = text.lastIndexOf('/') + 1;
  const parent = posix.join(base, text.slice(0, cut).replaceAll('%20', ' '));
  return [...folder.entries(parent).keys()]
    .filter((name) => !isOpaque(name) && !name.startsWith('.'))
    .flatMap((name) => {
      const isFolder = folder.locate(`${parent}/${name}`).kind === 'folder';
      const slash = isFolder ? '/' : '';
      return isFolder || !foldersOnly
        ? [
            item(
              name + slash,
              isFolder ? KINDS.folder : KINDS.file,
              { ...typed, start: typed.start + cut },
              encode(name) + slash,
            ),
          ]
        : [];
    });
}

const licenseItems = (over: Spot): CompletionItem[] =>
  LICENSE_IDS.map((id) =>
    item(id, KINDS.value, over, id, {
      sortText: /^(MIT|Apache-2.0|BSD-3-Clause)$/.test(id) ? '0' : id,
    }),
  );

function stringItems({ source, folder }: OpenFile, offset: number): CompletionItem[] {
  const document = parseJson(source);
  const node = document instanceof Failure ? undefined : stringAt(document.root, offset);
  const isClosed = node && node.end - node.start > 1 && source.text[node.end - 1] === '"';
  if (!node || offset === node.start || (isClosed && offset === node.end)) return [];
  const typed = source.spot(node.start + 1, offset);
  if (source.file === 'plugin.json')
    return node.owner?.name === 'license' && !node.owner.parent.owner
      ? licenseItems({ ...typed, end: node.end - Number(isClosed) })
      : [];
  const name = serverFieldOf(document instanceof Failure ? undefined : document.root, node);
  const text = textOf(typed);
  const head =
    name === 'command'
      ? /^\.\//.exec(text)
      : name
        ? /^\.\/|^.*\$\{PLUGIN_ROOT\}\//.exec(text)
        : null;
  if (head)
    return pathItems(
      folder,
      '',
      { ...typed, start: typed.start + head[0].length },
      inJson,
      name === 'cwd',
    );
  const started = /\$(\{\w*)?$/.exec(text)?.[0] ?? (text === '' ? '' : undefined);
  const over = source.spot(
    offset - (started?.length ?? 0),
    offset + Number(started?.includes('{') === true && source.text[offset] === '}'),
  );
  const placeholders =
    name && name !== 'command' && started !== undefined
      ? Object.entries(PLACEHOLDERS).map(([label, documentation]) =>
          item(label, KINDS.variable, over, label, { documentation }),
        )
      : [];
  const bundled =
    (name === 'command' || name === 'cwd') && /^\.?$/.test(text)
      ? pathItems(folder, '', typed, (file) => `./${inJson(file)}`, name === 'cwd')
      : [];
  return [...placeholders, ...bundled.map((each) => ({ ...each, label: `./${each.label}` }))];
}

/** Works on lines, not on the parsed YAML, which is broken while a key is half typed. */
function skillItems({ source, folder }: OpenFile, offset: number): CompletionItem[] {
  const { state, block } = findFences(source);
  const line = source.lineAt(offset);
  const typed = source.text.slice(line.start, offset);
  const name = yamlText(posix.basename(parentOf(source.file)));
  if (/^-{0,3}$/.test(source.text.trim())) {
    const snippet = `---\nname: ${name.replace(/[$}\\]/g, '\\$&')}\ndescription: \${1:What it does.} Use when \${2:the user asks for it}.\n---\n\n$0`;
    return [
      item('Skill frontmatter', KINDS.snippet, source.spot(0, source.text.length), snippet, {
        insertTextFormat: 2,
        filterText: '--- skill',
      }),
    ];
  }
  if (
    state === 'absent' ||
    offset < block.start ||
    offset > block.end ||
    (offset === block.end && state !== 'unclosed')
  ) {
    const target = /\]\(([^()\s:#]*)$/.exec(typed)?.[1];
    const inLink = (file: string): string =>
      file.replace(/[ ()]/g, (char) => `%${char.charCodeAt(0).toString(16)}`);
    return target === undefined
      ? []
      : pathItems(
          folder,
          parentOf(source.file),
          source.spot(offset - target.length, offset),
          inLink,
        ).filter(({ label }) => target.includes('/') || !isSkillFile(label));
  }
  const [head, key] = /^([\w-]+): +/.exec(typed) ?? [];
  const value = source.spot(line.start + (head?.length ?? 0), offset);
  if (key === 'license') return licenseItems(value);
  if (key === 'name') return [item(name, KINDS.value, value)];
  if (!/^[\w-]*$/.test(typed) || textOf(line).includes(':')) return [];
  const present = new Set(textOf(block).match(/^[\w-]+(?=:)/gm));
  return Object.entries({ ...SKILL_SCHEMA.properties, ...CLIENT_SKILL_FIELDS })
    .filter(([field]) => !present.has(field))
    .map(([field, { description }], index) =>
      item(
        field,
        KINDS.field,
        value,
        field === 'metadata' ? `metadata:${source.eol}  ` : `${field}: `,
        {
          documentation: description,
          sortText: String(index).padStart(2, '0'),
          detail: field in CLIENT_SKILL_FIELDS ? 'some clients only' : undefined,
        },
      ),
    );
}

export function registerCompletion(context: Context): void {
  context.connection.onCompletion(async ({ textDocument: { uri }, position }) => {
    const file = openFile(context, uri);
    if (file && isSkillFile(file.source.file)) return skillItems(file, offsetIn(file, position));
    const json = jsonFile(context, uri);
    const own = file && json ? stringItems(file, offsetIn(file, position)) : [];
    return own.length > 0 ? own : json?.service.doComplete(json.document, position, json.parsed);
  });
}
