import { type Fix, replaceFix } from '../../../edits/change';
import { removeFix, renameFix } from '../../../edits/json-edits';
import { remote } from '../../../engine/examples';
import type { Rule } from '../../../engine/rule';
import { quote } from '../../../secrets/masking';
import { placeholdersIn } from '../../../spec/placeholders';
import { isHeaderName, isHeaderValue, type UrlFault, urlFaults } from '../../../spec/server-entry';
import { isString, type JsonString, type Member, within } from '../../../syntax/json';
import type { Spot } from '../../../text/source';
import type { ServerSubject } from '../server-fields';

interface UrlProblem {
  at: Spot;
  fault: string;
  remedy: string;
  fix?: Fix;
}

function plainHttp(url: JsonString): UrlProblem {
  const scheme = within(url, 0, 'http'.length);
  return {
    at: within(url, 0, 'http://'.length),
    fault: 'Plain http is allowed only on localhost and loopback addresses',
    remedy: 'Use https.',
    fix: replaceFix('Use https', 'unsafe', scheme, 'https'),
  };
}

function addSchemeFix(url: JsonString): Fix | undefined {
  const startsWithHost = /^[\w-]+(\.[\w-]+)+(\/|$)/.test(url.value);
  if (!startsWithHost || urlFaults(`https://${url.value}`).length > 0) return undefined;
  return replaceFix('Add https://', 'unsafe', within(url, 0, 0), 'https://');
}

function notAbsolute(url: JsonString): UrlProblem {
  const hasPlaceholder = placeholdersIn(url.value).length > 0;
  const remedy = hasPlaceholder
    ? 'Placeholders are never expanded in a URL: write the address out.'
    : 'Write it in full, starting with https://.';
  return {
    at: url,
    fault: `${quote(url.value)} is not a full http or https address`,
    remedy,
    fix: addSchemeFix(url),
  };
}

function fragment(url: JsonString): UrlProblem {
  const start = url.value.indexOf('#');
  const at = within(url, start, url.value.length);
  const isEmpty = start === url.value.length - 1;
  return {
    at,
    fault: 'The URL has a #fragment',
    remedy: 'Remove it.',
    fix: replaceFix('Remove the fragment', isEmpty ? 'safe' : 'manual', at, ''),
  };
}

function userInformation(url: JsonString): UrlProblem {
  const start = url.value.indexOf('//') + '//'.length;
  const beforeHost = /^[^/]*\/\/[^/?#\\]*@/.exec(url.value)?.[0] ?? '';
  const at = within(url, start, beforeHost.length);
  return {
    at,
    fault: 'The URL has a user name or password',
    remedy: 'Remove it, and let users sign in through their client.',
    fix: replaceFix('Remove the user information', 'manual', at, ''),
  };
}

const URL_PROBLEMS: Record<UrlFault, (url: JsonString) => UrlProblem> = {
  'plain-http': plainHttp,
  'not-absolute': notAbsolute,
  fragment,
  user: userInformation,
};

export const urlInvalid: Rule<ServerSubject, UrlFault> = {
  id: 'url-invalid',
  severity: 'error',
  summary: "A server's url is not one that clients may connect to.",
  explanation:
    'The address is absolute and uses https; plain http is for localhost and loopback addresses only. It has no user information and no fragment.',
  spec: 'Agent Plugins §7.2.1',
  bad: remote({ url: 'http://example.com/mcp' }),
  good: remote({}),
  check({ url, cost, dialect }, report) {
    if (!url) return;
    // In a native format, a variable may hold any part of the address.
    if (dialect && /\$|^wss?:/.test(url.value)) return;
    for (const kind of urlFaults(url.value)) {
      if (dialect && kind !== 'not-absolute') continue;
      const { at, fault, remedy, fix } = URL_PROBLEMS[kind](url);
      report(at, `${fault}, so ${cost}. ${remedy}`, { kind, fixes: [fix] });
    }
  },
};

function headerNameFix(header: Member, headers: Member[]): Fix | undefined {
  const trimmed = header.name.trimStart().replace(/(?<![\s:])[\s:]+$/, '');
  const meant = trimmed.replace(/\s+/g, '-');
  if (!isHeaderName(meant)) return undefined;
  const isTaken = headers.some(({ name }) => name.toLowerCase() === meant.toLowerCase());
  return isTaken ? undefined : renameFix(header, meant);
}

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
        report(
          member.key,
          `${quote(name)} is not a valid header name, so ${cost}. Use letters, digits and hyphens.`,
          { kind: 'name', fixes: [headerNameFix(member, headers)] },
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
