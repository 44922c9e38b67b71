import { type Fix, replaceFix } from '../../../edits/change';
import { removeFix, renameFix } from '../../../edits/json-edits';
import { remote } from '../../../engine/examples';
import type { Rule } from '../../../engine/rule';
import { quote } from '../../../secrets/credentials';
import { placeholdersIn } from '../../../spec/placeholders';
import { isHeaderName, isHeaderValue, type UrlFault, urlFaults } from '../../../spec/server-entry';
import { isString, type JsonString, within } from '../../../syntax/json';
import type { Spot } from '../../../text/source';
import type { ServerSubject } from '../server-fields';

function describe(
  url: JsonString,
  fault: UrlFault,
): [at: Spot, fault: string, remedy: string, fix?: Fix] {
  const { value } = url;
  if (fault === 'plain-http') {
    return [
      within(url, 0, 'http://'.length),
      'Plain http is allowed only on localhost and loopback addresses',
      'Use https.',
      replaceFix('Use https', 'unsafe', within(url, 0, 4), 'https'),
    ];
  }
  if (fault === 'not-absolute') {
    const remedy =
      placeholdersIn(value).length > 0
        ? 'Placeholders are never expanded in a URL: write the address out.'
        : 'Write it in full, starting with https://.';
    const lacksScheme =
      /^[\w-]+(\.[\w-]+)+(\/|$)/.test(value) && urlFaults(`https://${value}`).length === 0;
    return [
      url,
      `${quote(value)} is not a full http or https address`,
      remedy,
      lacksScheme ? replaceFix('Add https://', 'unsafe', within(url, 0, 0), 'https://') : undefined,
    ];
  }
  if (fault === 'fragment') {
    const at = within(url, value.indexOf('#'), value.length);
    return [
      at,
      'The URL has a #fragment',
      'Remove it.',
      replaceFix(
        'Remove the fragment',
        value.indexOf('#') === value.length - 1 ? 'safe' : 'manual',
        at,
        '',
      ),
    ];
  }
  const at = within(
    url,
    value.indexOf('//') + 2,
    /^[^/]*\/\/[^/?#\\]*@/.exec(value)?.[0].length ?? 0,
  );
  return [
    at,
    'The URL has a user name or password',
    'Remove it, and let users sign in through their client.',
    replaceFix('Remove the user information', 'manual', at, ''),
  ];
}

export const urlInvalid: Rule<ServerSubject, UrlFault> = {
  id: 'url-invalid',
  severity: 'error',
  summary: "A server's url is not one that clients may connect to.",
  explanation:
    'The address is absolute and uses https; plain http is for localhost and loopback addresses only. It has no user information and no fragment.',
  spec: 'Agent Plugins §7.2.1',
  bad: remote({ url: 'http://example.com/mcp' }),
  good: remote({}),
  check({ url, cost }, report) {
    if (!url) return;
    for (const kind of urlFaults(url.value)) {
      const [at, fault, remedy, fix] = describe(url, kind);
      report(at, `${fault}, so ${cost}. ${remedy}`, { kind, fixes: [fix] });
    }
  },
};

export const headerInvalid: Rule<ServerSubject, 'name' | 'repeated' | 'value'> = {
  id: 'header-invalid',
  severity: 'error',
  summary: 'A header is not valid HTTP, or is given twice.',
  explanation:
    'Header names have no spaces or colons, and letter case does not tell two apart. Values have no line breaks.',
  spec: 'Agent Plugins §7.2.1',
  bad: remote({ headers: { 'X Team': 'finance' } }),
  good: remote({ headers: { 'X-Team': 'finance' } }),
  check({ headers, cost }, report) {
    const seen = new Map<string, string>();
    for (const member of headers) {
      const { name, value } = member;
      const twin = seen.get(name.toLowerCase());
      seen.set(name.toLowerCase(), name);
      if (!isHeaderName(name)) {
        const meant = name.replace(/^\s+|[\s:]+$/g, '').replace(/\s+/g, '-');
        const usable =
          isHeaderName(meant) &&
          !headers.some((other) => other.name.toLowerCase() === meant.toLowerCase());
        report(
          member.key,
          `${quote(name)} is not a valid header name, so ${cost}. Use letters, digits and hyphens.`,
          { kind: 'name', fixes: [usable && renameFix(member, meant)] },
        );
      } else if (twin !== undefined) {
        report(
          member.key,
          `${quote(name)} is the same header as ${quote(twin)}, so ${cost}. Keep one of them.`,
          { kind: 'repeated', fixes: [removeFix(member)] },
        );
      }
      if (isString(value) && !isHeaderValue(value.value)) {
        report(
          value,
          `This header value has a line break or control character, so ${cost}. Remove it.`,
          { kind: 'value' },
        );
      }
    }
  },
};
