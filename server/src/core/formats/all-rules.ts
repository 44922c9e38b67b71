// Each list is in order: where two rules report one place, the earlier and more specific one speaks.
import { fieldMissing, fieldType, fieldUnknown } from '../components/common/rules/fields';
import { ignoredByGit } from '../components/common/rules/ignored-by-git';
import { jsonByteOrderMark, jsonRepeatedKey, jsonSyntax } from '../components/common/rules/json';
import {
  fileNameCase,
  fileOutsidePlugin,
  fileOverLimit,
  fileUnreadable,
} from '../components/common/rules/paths';
import { pluginNameInvalid } from '../components/manifest/rules/name';
import { licenseNotSpdx, versionNotSemver } from '../components/manifest/rules/spelling';
import { bundledPathMissing, commandNotExecutable } from '../components/mcp/rules/bundled';
import {
  clientAuthorizationHeader,
  clientDataPlaceholder,
  clientDescriptionUnits,
  clientLinkedSkill,
  clientLongSkill,
  clientNativeHooks,
  clientNativeServer,
  clientSse,
} from '../components/mcp/rules/client-losses';
import {
  commandLine,
  commandNeedsPath,
  commandNotRelative,
  commandPath,
} from '../components/mcp/rules/command';
import { cwdInvalid, envReserved } from '../components/mcp/rules/environment';
import { headerInvalid, urlInvalid } from '../components/mcp/rules/remote';
import { serverType } from '../components/mcp/rules/type';
import { credentialInPackage, placeholderLiteral } from '../components/mcp/rules/values';
import { LIVE_RULES, TOOL_RULES } from '../components/mcp/tool-rules';
import { skillBodyLong, skillDescriptionWeak } from '../components/skills/rules/advice';
import {
  argumentHintList,
  skillFieldMissing,
  skillFieldMisspelt,
  skillFieldNonstandard,
  skillFieldTooLong,
  skillFieldType,
} from '../components/skills/rules/fields';
import {
  frontmatterMissing,
  frontmatterRepeatedKey,
  frontmatterSyntax,
  skillByteOrderMark,
  yamlValueCut,
} from '../components/skills/rules/frontmatter';
import { linkBroken, linkOutsidePlugin } from '../components/skills/rules/links';
import {
  skillNameInvalid,
  skillNameMismatch,
  skillNameNonAscii,
} from '../components/skills/rules/name';
import {
  skillFileOutsidePlugin,
  skillNested,
  skillTooDeep,
  skillWithoutFolder,
} from '../components/skills/rules/place';
import type { RuleDoc } from '../engine/rule';
import { ruleCrashed } from '../engine/run-rules';
import { driftManifest, driftServer } from './agent-plugins/rules/drift';
import {
  extensionNamespace,
  extensionsNotObject,
  manifestInlineComponent,
  manifestSnapshotField,
  manifestUnknownField,
} from './agent-plugins/rules/ignored-fields';
import { schemaMismatch, schemaMissing, schemaUnsupported } from './agent-plugins/rules/schema';
import { folderUnread, serversInNativeFile } from './agent-plugins/rules/unread';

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
