export interface Placeholder {
  text: string;
  name: string;
  start: number;
  end: number;
  /** The portable placeholder that this one is, or stands for. */
  portable?: '${PLUGIN_ROOT}' | '${PLUGIN_DATA}' | '/';
}

/** Each form captures the name. Percent-encoded bytes and OData's `$filter` are none of these. */
const FORMS = [
  /\$\{([^{}]{1,200})\}/, // ${x}
  /\{\{ ?([A-Z][A-Z0-9_]+) ?\}\}/, // {{X}}
  /(?<![\w$\\])\$([A-Z][A-Z0-9_]+)\b/, // $X
  /%(?![0-9A-F]{2}(?![A-Z]{2}))([A-Z][A-Z0-9_]{2,})%/, // %X%
  /\{(PLUGIN_(?:ROOT|DATA))\}/, // {PLUGIN_ROOT}
];
const PLACEHOLDER = new RegExp(FORMS.map((form) => form.source).join('|'), 'g');
const ROOT_NAME = /^(env:)?([a-z]+_)?plugin[-_]?(root|dir|path)$|^extensionPath$/i;
const DATA_NAME = /^(env:)?([a-z]+_)?plugin[-_]?data$/i;

function portableFor(name: string): Placeholder['portable'] {
  if (ROOT_NAME.test(name)) return '${PLUGIN_ROOT}';
  if (DATA_NAME.test(name)) return '${PLUGIN_DATA}';
  return name === '/' || name === 'pathSeparator' ? '/' : undefined;
}

export function placeholdersIn(value: string): Placeholder[] {
  return [...value.matchAll(PLACEHOLDER)].map((match) => {
    const name = (match.slice(1).find(Boolean) ?? '').trim();
    return {
      text: match[0],
      name,
      start: match.index,
      end: match.index + match[0].length,
      portable: portableFor(name),
    };
  });
}

export const isExpanded = ({ text, portable }: Placeholder): boolean => text === portable;

/** Rewrites other clients' placeholders as the portable ones. */
export const translate = (value: string): string =>
  value.replace(PLACEHOLDER, (text) => placeholdersIn(text)[0]?.portable ?? text);

/** One pass, so that text brought in by a replacement is not read again (§9.2). */
export const expand = (value: string, paths: { root: string; data: string }): string =>
  value.replace(/\$\{PLUGIN_(ROOT|DATA)\}/g, (_, which) =>
    which === 'ROOT' ? paths.root : paths.data,
  );
