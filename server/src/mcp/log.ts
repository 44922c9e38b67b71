import { credentialsIn, isSecretName, mask } from '../core/secrets/credentials';
import { inert, inJson, shorten } from '../core/text/words';
import type { Launch } from './host';

const MOST_LINES = 500;
const SHOWN_LENGTH = 2000;
/** More is kept than shown, so that a secret at the cut is still whole when it is masked. */
const KEPT_LENGTH = 10_000;

/** The secrets that one server has been given, to be kept out of whatever it says. */
export class Secrets {
  private readonly values = new Set<string>();

  constructor({ entry, grant }: Launch) {
    // Hiding a short setting such as "prod" would garble ordinary text.
    for (const [name, value] of Object.entries({ ...grant.env, ...grant.headers }))
      if (isSecretName(name) || value.length >= 6) this.add(value);
    const written =
      entry.type === 'stdio'
        ? [
            ...Object.entries(entry.env ?? {}),
            ...(entry.args ?? []).map((arg, index, args) => [args[index - 1] ?? '', arg]),
          ]
        : [...Object.entries(entry.headers ?? {}), ['', entry.url]];
    for (const [name = '', value = ''] of written)
      for (const stretch of credentialsIn(name, value)) this.add(value.slice(...stretch));
  }

  add(value: unknown): void {
    if (typeof value !== 'string') return;
    for (const form of [
      value,
      ...value.split(/\r?\n/),
      value.replace(/^\w+ /, ''),
      inJson(value),
      encodeURIComponent(value),
    ])
      if (form.length >= 4) this.values.add(form);
  }

  hide(text: string): string {
    return [...this.values]
      .sort((a, b) => b.length - a.length)
      .reduce((rest, secret) => rest.replaceAll(secret, '********'), text);
  }

  /** For text that is only read: hides what looks like a credential too, and disarms escapes. */
  clean(text: string): string {
    return inert(mask(this.hide(text.slice(0, KEPT_LENGTH))));
  }

  quote(text: string): string {
    return JSON.stringify(shorten(this.clean(text), 120));
  }
}

/** The newest lines of a server's standard error and traffic. */
export class Log {
  private readonly lines: string[] = [];
  private dropped = 0;

  constructor(private readonly secrets: Secrets) {}

  add(label: string, text: string): void {
    // A copy, since a slice would keep the whole of a large message alive.
    this.lines.push(`${label.padEnd(6)} ${Buffer.from(text.slice(0, KEPT_LENGTH)).toString()}`);
    if (this.lines.length <= MOST_LINES) return;
    this.lines.shift();
    this.dropped++;
  }

  text(): string {
    const lines = this.lines.map((line) => shorten(this.secrets.clean(line), SHOWN_LENGTH));
    return `${this.dropped > 0 ? `(${this.dropped} earlier lines are not kept)\n` : ''}${lines.join('\n')}\n`;
  }
}
