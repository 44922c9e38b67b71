// Reads each part of a plugin and runs its rules.
import { BOUNDARIES, type Finding, type Scope } from '../engine/finding';
import type { RuleDoc } from '../engine/rule';
import { runRules } from '../engine/run-rules';
import type { Part } from '../engine/verdict';
import { type Folder, type Place, whyNot } from '../files/folder';
import {
  LAYOUT_RULES,
  MANIFEST_RULES,
  MCP_RULES,
  PACKAGE_RULES,
  PATH_RULES,
  SERVER_RULES,
  SKILL_RULES,
} from '../formats/all-rules';
import { nativeManifests, nativeServers } from '../formats/native/read-native';
import { LATEST, type Spec, specNamedBy } from '../spec/agent-plugins';
import { SKILL_FILE } from '../spec/agent-skills';
import type { ServerEntry } from '../spec/server-entry';
import { parseFrontmatter } from '../syntax/frontmatter';
import {
  field,
  type JsonDocument,
  type JsonNode,
  type Member,
  membersOf,
  objectIn,
  parseJson,
  stringField,
  valueOf,
} from '../syntax/json';
import { Failure } from '../text/failure';
import { rangeOf, type Source, type Spot, wholePath } from '../text/source';
import { estimateTokens } from '../text/words';
import { fieldMissing } from './common/rules/fields';
import { jsonSyntax } from './common/rules/json';
import { jsonSubject, serverSubject, type SkillSubject, type Subject } from './common/subjects';
import { type BundledPath, bundledPaths } from './mcp/bundled-paths';
import { findSkills, type SkillPlace } from './skills/layout';

const subjectIn = (folder: Folder, scope: Scope): Subject => ({
  folder,
  cost: BOUNDARIES[scope].cost,
});

export const partAt = (scope: Scope, name: string, at: Spot, findings: Finding[]): Part => ({
  scope,
  name,
  file: at.source.file,
  range: rangeOf(at),
  findings,
});

function unusable(
  folder: Folder,
  scope: Scope,
  name: string,
  path: string,
  place: Place,
  failure: Failure,
): Part {
  const findings = runRules(
    PATH_RULES,
    { ...subjectIn(folder, scope), path, place, failure },
    scope,
    path,
  );
  return partAt(scope, name, wholePath(findings[0]?.file ?? path), findings);
}

const isAbsent = (place: Place): boolean => place.kind === 'missing' && place.spelt === undefined;

function readJson(folder: Folder, file: string): JsonDocument | Failure {
  const source = folder.read(file);
  return source instanceof Failure ? source : parseJson(source);
}

const reliableIn =
  ({ reliableUntil }: JsonDocument) =>
  (rule: RuleDoc, at: Spot): boolean =>
    reliableUntil === Infinity ||
    rule === jsonSyntax ||
    (rule !== fieldMissing && at.end < reliableUntil);

const specOf = (manifest: JsonNode | undefined): Spec =>
  specNamedBy(field(manifest, '$schema')?.value) ?? LATEST;

/** A fix that lets a server start is the author's call, however plain the fix. */
function guardLaunch(findings: Finding[], hasServers: () => boolean): Finding[] {
  const frees = (finding: Finding): boolean =>
    finding.effect !== null && finding.fixes.some(({ safety }) => safety === 'safe');
  if (!findings.some(frees) || !hasServers()) return findings;
  return findings.map((finding) =>
    frees(finding)
      ? {
          ...finding,
          fixes: finding.fixes.map((fix) =>
            fix.safety === 'safe' ? { ...fix, safety: 'unsafe' } : fix,
          ),
        }
      : finding,
  );
}

const serversIn = (document: JsonDocument | Failure): JsonNode | undefined =>
  document instanceof Failure ? undefined : field(document.root, 'mcpServers');

export function manifestPart(folder: Folder): Part {
  const file = 'plugin.json';
  const document = readJson(folder, file);
  if (document instanceof Failure)
    return unusable(folder, 'manifest', '', file, folder.locate(file), document);
  const subject = jsonSubject(
    subjectIn(folder, 'manifest'),
    'plugin',
    document,
    specOf(document.root),
  );
  const findings = runRules(MANIFEST_RULES, subject, 'manifest', file, reliableIn(document));
  const name = stringField(subject.object, 'name');
  return {
    ...partAt(
      'manifest',
      name?.value ?? '',
      name ?? wholePath(file),
      guardLaunch(findings, () => membersOf(serversIn(readJson(folder, 'mcp.json'))).length > 0),
    ),
    manifest: {
      version: stringField(subject.object, 'version')?.value,
      spec: subject.spec.version,
    },
  };
}

/** The file's own part, then one for each server. */
export function mcpParts(folder: Folder): Part[] {
  const file = 'mcp.json';
  const place = folder.locate(file);
  if (isAbsent(place)) return [];
  const document = readJson(folder, file);
  if (document instanceof Failure) return [unusable(folder, 'mcp', '', file, place, document)];
  const spec = specOf(objectIn(folder.peek('plugin.json')));
  const members = membersOf(serversIn(document));
  const isReliable = reliableIn(document);
  const findings = runRules(
    MCP_RULES,
    jsonSubject(subjectIn(folder, 'mcp'), 'mcp', document, spec),
    'mcp',
    file,
    isReliable,
  );
  const claude = folder.forClients
    ? nativeServers(
        folder,
        nativeManifests(folder).filter(({ client }) => client === 'claude-code'),
      )
    : [];
  const claudeServers = new Set(claude.map(({ member }) => member.name));
  const servers = members.map((member): Part => {
    const subject = { ...serverSubject(subjectIn(folder, 'server'), member, spec), claudeServers };
    const isWhole = member.end < document.reliableUntil;
    const own = isWhole
      ? guardLaunch(runRules(SERVER_RULES, subject, 'server', file), () => true)
      : [];
    const isSound = isWhole && own.every(({ effect }) => effect === null);
    return {
      ...partAt('server', member.name, member.key, own),
      entry: isSound ? (valueOf(member.value) as ServerEntry) : undefined,
    };
  });
  return [
    partAt(
      'mcp',
      '',
      wholePath(file),
      guardLaunch(findings, () => members.length > 0),
    ),
    ...servers,
  ];
}

/** The paths into the plugin that one entry of mcp.json names. */
export const bundledBy = (folder: Folder, member: Member): BundledPath[] =>
  bundledPaths(serverSubject(subjectIn(folder, 'server'), member, LATEST));

/** The skills folder's own part, and where its skills are. */
export function skillsPart(folder: Folder): { part: Part; places: SkillPlace[] } {
  const place = folder.locate('skills');
  const listing =
    place.kind === 'folder' ? folder.files.list(place.real) : new Failure(whyNot('folder', place));
  if (listing instanceof Failure && !isAbsent(place))
    return { part: unusable(folder, 'skills', '', 'skills', place, listing), places: [] };
  const layout = findSkills(folder);
  const findings = runRules(
    LAYOUT_RULES,
    { ...subjectIn(folder, 'skills'), layout },
    'skills',
    'skills',
  );
  return { part: partAt('skills', '', wholePath('skills'), findings), places: layout.places };
}

export function skillSubject(
  folder: Folder,
  place: SkillPlace,
  source: Source,
): SkillSubject | Failure {
  const frontmatter = parseFrontmatter(source);
  if (frontmatter instanceof Failure) return frontmatter;
  return {
    ...subjectIn(folder, 'skill'),
    place,
    source,
    frontmatter,
    fields: new Map(frontmatter.fields.map((each) => [each.name, each])),
  };
}

export function skillPart(folder: Folder, place: SkillPlace): Part {
  const found = folder.locate(place.file);
  const source = folder.read(place.file, found);
  const subject = source instanceof Failure ? source : skillSubject(folder, place, source);
  if (subject instanceof Failure)
    return unusable(folder, 'skill', place.name, place.file, found, subject);
  const wanted = `skills/${place.name}/${SKILL_FILE}`;
  const spelling =
    place.misplaced === 'letter-case'
      ? unusable(
          folder,
          'skill',
          place.name,
          wanted,
          folder.locate(wanted),
          new Failure('does not exist'),
        ).findings
      : [];
  const name = subject.fields.get('name')?.value;
  // A copy: a slice would keep the whole file in memory for as long as the plugin is open.
  const description = Buffer.from(
    subject.fields.get('description')?.value.text.trim() ?? '',
  ).toString();
  const findings = [...spelling, ...runRules(SKILL_RULES, subject, 'skill', place.file)];
  return {
    ...partAt(
      'skill',
      place.name.normalize('NFC') || (name?.text ?? SKILL_FILE),
      name ?? subject.frontmatter.opening,
      findings,
    ),
    skill: {
      description,
      startupTokens: estimateTokens(place.name + description),
      bodyTokens: estimateTokens(subject.source.text.slice(subject.frontmatter.bodyStart)),
    },
  };
}

export function packagePart(folder: Folder): Part {
  const natives = nativeManifests(folder);
  const others = nativeServers(folder, natives).filter(
    ({ member }) => member.source.file !== 'mcp.json',
  );
  const servers =
    others.length > 0 ? field(objectIn(folder.peek('mcp.json')), 'mcpServers') : undefined;
  const subject = {
    ...subjectIn(folder, 'package'),
    manifest: objectIn(folder.peek('plugin.json')),
    servers,
    natives,
    nativeServers: others,
  };
  return partAt(
    'package',
    '',
    wholePath('plugin.json'),
    runRules(PACKAGE_RULES, subject, 'package', 'plugin.json'),
  );
}
