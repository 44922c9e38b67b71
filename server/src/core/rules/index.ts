// Each list is in order: where two rules report one place, the earlier and more specific one speaks.
import {
  clientAuthorizationHeader,
  clientDataPlaceholder,
  clientDescriptionUnits,
  clientLinkedSkill,
  clientLongSkill,
  clientNativeHooks,
  clientNativeServer,
  clientSse,
} from './clients/latent';
import { fieldMissing, fieldType, fieldUnknown } from './files/fields';
import { ignoredByGit } from './files/ignored-by-git';
import { jsonByteOrderMark, jsonRepeatedKey, jsonSyntax } from './files/json';
import { fileNameCase, fileOutsidePlugin, fileOverLimit, fileUnreadable } from './files/paths';
import { schemaMismatch, schemaMissing, schemaUnsupported } from './files/schema';
import {
  extensionNamespace,
  extensionsNotObject,
  manifestInlineComponent,
  manifestSnapshotField,
  manifestUnknownField,
} from './manifest/ignored';
import { pluginNameInvalid } from './manifest/name';
import { licenseNotSpdx, versionNotSemver } from './manifest/spelling';
import { driftManifest, driftServer } from './package/drift';
import { folderUnread, serversInNativeFile } from './package/layout';
import type { RuleDoc } from './rule';
import { ruleCrashed } from './run';
import { bundledPathMissing, commandNotExecutable } from './servers/bundled';
import { commandLine, commandNeedsPath, commandNotRelative, commandPath } from './servers/command';
import { cwdInvalid, envReserved } from './servers/environment';
import { headerInvalid, urlInvalid } from './servers/remote';
import { serverType } from './servers/type';
import { credentialInPackage, placeholderLiteral } from './servers/values';
import { skillBodyLong, skillDescriptionWeak } from './skills/advice';
import {
  argumentHintList,
  skillFieldMissing,
  skillFieldMisspelt,
  skillFieldNonstandard,
  skillFieldTooLong,
  skillFieldType,
} from './skills/fields';
import {
  frontmatterMissing,
  frontmatterRepeatedKey,
  frontmatterSyntax,
  skillByteOrderMark,
  yamlValueCut,
} from './skills/frontmatter';
import { linkBroken, linkOutsidePlugin } from './skills/links';
import { skillNameInvalid, skillNameMismatch, skillNameNonAscii } from './skills/name';
import {
  skillFileOutsidePlugin,
  skillNested,
  skillTooDeep,
  skillWithoutFolder,
} from './skills/place';
import { LIVE_RULES, TOOL_RULES } from './tools/contracts';

const JSON_RULES = [jsonByteOrderMark, jsonSyntax, schemaMissing, schemaUnsupported];
const SHAPE_RULES = [fieldMissing, fieldType, fieldUnknown];

export const PATH_RULES = [fileOutsidePlugin, fileNameCase, fileOverLimit, fileUnreadable];

export const MANIFEST_RULES = [
  ...JSON_RULES,
  ...SHAPE_RULES,
  pluginNameInvalid,
  jsonRepeatedKey,
  manifestInlineComponent,
  manifestSnapshotField,
  manifestUnknownField,
  extensionsNotObject,
  extensionNamespace,
  versionNotSemver,
  licenseNotSpdx,
];

export const MCP_RULES = [...JSON_RULES, schemaMismatch, ...SHAPE_RULES, jsonRepeatedKey];

export const SERVER_RULES = [
  serverType,
  ...SHAPE_RULES,
  commandLine,
  commandPath,
  cwdInvalid,
  envReserved,
  urlInvalid,
  headerInvalid,
  placeholderLiteral,
  credentialInPackage,
  bundledPathMissing,
  commandNotExecutable,
  commandNotRelative,
  commandNeedsPath,
  ignoredByGit,
  clientSse,
  clientAuthorizationHeader,
  clientDataPlaceholder,
  clientNativeServer,
];

export const SKILL_RULES = [
  skillTooDeep,
  skillWithoutFolder,
  frontmatterMissing,
  frontmatterSyntax,
  frontmatterRepeatedKey,
  skillFieldMissing,
  skillNameInvalid,
  skillNameMismatch,
  skillFieldTooLong,
  skillByteOrderMark,
  skillNameNonAscii,
  yamlValueCut,
  argumentHintList,
  skillFieldType,
  skillFieldMisspelt,
  linkBroken,
  linkOutsidePlugin,
  ignoredByGit,
  skillFieldNonstandard,
  skillDescriptionWeak,
  skillBodyLong,
  clientLongSkill,
  clientLinkedSkill,
  clientDescriptionUnits,
];

export const LAYOUT_RULES = [skillNested, skillFileOutsidePlugin];

export const PACKAGE_RULES = [
  serversInNativeFile,
  folderUnread,
  driftManifest,
  driftServer,
  clientNativeHooks,
];

const distinct = (...lists: RuleDoc[][]): RuleDoc[] => [...new Set(lists.flat())];

export const ALL_RULES = distinct(
  PATH_RULES,
  MANIFEST_RULES,
  MCP_RULES,
  SERVER_RULES,
  SKILL_RULES,
  LAYOUT_RULES,
  PACKAGE_RULES,
  LIVE_RULES,
  TOOL_RULES,
  [ruleCrashed],
);

export const ruleNamed = (id: string): RuleDoc | undefined =>
  ALL_RULES.find((rule) => rule.id === id);
