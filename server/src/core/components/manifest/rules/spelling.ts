import { changeTo } from '../../../edits/json-edits';
import { manifest } from '../../../engine/examples';
import type { Rule } from '../../../engine/rule';
import { quote } from '../../../secrets/masking';
import { LICENSE_IDS } from '../../../spec/licenses';
import { stringField } from '../../../syntax/json';
import { isSemver, meantVersion } from '../../../text/versions';
import type { JsonSubject } from '../../common/subjects';

export const versionNotSemver: Rule<JsonSubject> = {
  id: 'version-not-semver',
  severity: 'info',
  summary: 'The version is not in Semantic Versioning form.',
  explanation:
    'Any string loads. Clients use the version to notice updates, and can order only versions such as 1.2.0.',
  spec: 'Agent Plugins §5.4',
  bad: manifest({ version: 'v1.2' }),
  good: manifest({ version: '1.2.0' }),
  check({ object }, report) {
    const version = stringField(object, 'version');
    if (!version || isSemver(version.value)) return;
    const meant = meantVersion(version.value);
    const suggestion = meant ? `"${meant}"` : 'a form such as "1.0.0"';
    report(
      version,
      `${quote(version.value)} is not a Semantic Version, so clients may miss updates. Use ${suggestion}.`,
      { fixes: [meant !== undefined && changeTo(version, meant, 'unsafe')] },
    );
  },
};

const bare = (license: string): string =>
  license
    .toLowerCase()
    .replace(/\b(the|licen[sc]e|version)\b|v(?=\d)|\.0\b/g, '')
    .replace(/[^a-z0-9+]/g, '');

export const licenseNotSpdx: Rule<JsonSubject> = {
  id: 'license-not-spdx',
  severity: 'info',
  summary: 'The licence is an SPDX licence under another spelling.',
  explanation:
    'Any string loads, but tools recognise a licence only by its exact SPDX identifier. Terms of your own, such as UNLICENSED, are left alone.',
  spec: 'Agent Plugins §5.4',
  bad: manifest({ license: 'Apache 2' }),
  good: manifest({ license: 'Apache-2.0' }),
  check({ object }, report) {
    const license = stringField(object, 'license');
    if (!license || LICENSE_IDS.includes(license.value)) return;
    const wanted = bare(license.value);
    const meant = LICENSE_IDS.find((id) => bare(id) === wanted);
    if (meant === undefined) return;
    const differsInCaseOnly = meant.toLowerCase() === license.value.toLowerCase();
    const safety = differsInCaseOnly ? 'safe' : 'unsafe';
    report(
      license,
      `${quote(license.value)} is not an SPDX identifier, so tools may not recognise the licence. Use "${meant}".`,
      { fixes: [changeTo(license, meant, safety)] },
    );
  },
};
