// Rules on whether an entry agrees with its plugin.
import { changeTo, setValueFix } from '../../../edits/json-edits';
import type { Report, Rule } from '../../../engine/rule';
import { quote } from '../../../secrets/masking';
import { field, type JsonString, membersOf, stringField } from '../../../syntax/json';
import { join, nameOf } from '../../../text/paths';
import { listed } from '../../../text/words';
import type { EntrySubject } from '../dialect';
import { claudeCatalog, codexCatalog } from '../examples';

const CODEX_MANIFEST = 'plugins/notes/.codex-plugin/plugin.json';
const WITH_COMMAND = { 'plugins/notes/more/report.md': 'Print the report.\n' };

/** An entry's field and its plugin's, when both are there and differ. */
function disagreement(
  { entry, manifest }: EntrySubject,
  name: string,
): { node: JsonString; own: string; what: string } | undefined {
  const node = stringField(entry, name);
  const own = stringField(manifest?.object, name)?.value;
  if (!node || !own || !manifest || manifest.fault || own === node.value) return undefined;
  return { node, own, what: `${manifest.file} has the ${name} ${quote(own)}` };
}

function reportName(subject: EntrySubject, cost: string, report: Report): void {
  const { pattern } = subject.dialect.entryName;
  const found = disagreement(subject, 'name');
  if (!found || !pattern.test(found.node.value)) return;
  const { node, own, what } = found;
  report(node, `${what}, so ${cost}. Use the same name in both.`, {
    fixes: [pattern.test(own) && changeTo(node, own, 'unsafe')],
  });
}

export const entryNameMismatch: Rule<EntrySubject> = {
  id: 'entry-name-mismatch',
  severity: 'error',
  summary: 'An entry is named unlike its plugin, in a catalog that Codex reads.',
  explanation:
    "Codex installs a plugin only under the name in its manifest. Where the manifest has none, the folder's name counts.",
  spec: 'Observed in clients',
  bad: codexCatalog({ name: 'release-notes' }),
  good: codexCatalog(),
  check(subject, report) {
    const { dialect, entry, manifest, local, cost } = subject;
    if (!dialect.needsSameName) return;
    reportName(subject, cost, report);
    const name = stringField(entry, 'name');
    const isNameless = manifest?.object && !field(manifest.object, 'name') && !manifest.fault;
    if (!name || !isNameless || !local?.meant || nameOf(local.meant) === name.value) return;
    report(
      name,
      `${manifest.file} has no name and its folder is called otherwise, so ${cost}. Add this name to the manifest.`,
    );
  },
};

export const entryNameDiffers: Rule<EntrySubject> = {
  id: 'entry-name-differs',
  severity: 'warning',
  summary: 'An entry is named unlike its plugin.',
  explanation:
    'Claude Code and Copilot CLI install it, and the plugin then goes by two names. Codex, which also reads these catalogs, does not install it.',
  spec: 'Observed in clients',
  bad: claudeCatalog({ name: 'release-notes' }),
  good: claudeCatalog(),
  check(subject, report) {
    if (subject.dialect.needsSameName || subject.dialect.isBorrowed) return;
    reportName(subject, 'users install the plugin under a name that is not its own', report);
  },
};

export const entryVersionDiffers: Rule<EntrySubject> = {
  id: 'entry-version-differs',
  severity: 'warning',
  summary: "An entry's version is not its plugin's.",
  explanation:
    'The entry installs, but the catalog announces another version than users get. An entry needs no version when the manifest has one.',
  spec: 'Observed in clients',
  bad: claudeCatalog({ version: '1.0.0' }),
  good: claudeCatalog({ version: '1.1.0' }),
  check(subject, report) {
    const found = disagreement(subject, 'version');
    if (!found) return;
    const { node, own, what } = found;
    report(
      node,
      `${what}, so the catalog announces another than users get. Use the same version in both, or leave it out here.`,
      { fixes: [changeTo(node, own, 'unsafe')] },
    );
  },
};

export const entryStrictConflict: Rule<EntrySubject> = {
  id: 'entry-strict-conflict',
  severity: 'error',
  summary: 'An entry with strict: false declares components for a plugin that has a manifest.',
  explanation:
    'With strict: false the entry stands in for the manifest. Claude Code installs a plugin that has both, and then refuses to load it, even when the manifest declares no component.',
  spec: 'Observed in clients',
  bad: { ...claudeCatalog({ strict: false, commands: ['./more'] }), ...WITH_COMMAND },
  good: { ...claudeCatalog({ commands: ['./more'] }), ...WITH_COMMAND },
  check({ entry, dialect, manifest, format }, report) {
    const strict = field(entry, 'strict');
    const declared = dialect.exclusiveFields.filter((name) => field(entry, name));
    if (strict?.value !== false || !manifest?.object || declared.length === 0) return;
    report(
      strict,
      `This entry declares ${listed(declared)} in place of a manifest, yet there is ${manifest.file}, so ${format.name} does not load the plugin. Set "strict" to true to use both.`,
      { fixes: [setValueFix('Change to true', 'unsafe', strict, true)] },
    );
  },
};

export const entryManifestMissing: Rule<EntrySubject> = {
  id: 'entry-manifest-missing',
  severity: 'error',
  summary: "An entry's plugin has no manifest, and its client needs one.",
  explanation:
    "Codex needs a manifest that it reads: an Agent Plugin's, its own, Claude Code's or Cursor's. Without one it makes do with the entry, if that has more than a name, a source and a policy.",
  spec: 'Observed in clients',
  bad: { ...codexCatalog(), [CODEX_MANIFEST]: null, 'plugins/notes/README.md': '# Notes\n' },
  good: codexCatalog(),
  check({ entry, dialect, folder, local, manifest, cost }, report) {
    const { needsManifestWith: bare } = dialect;
    if (!bare || manifest || local?.meant !== local?.target || !local) return;
    if (!membersOf(entry).every(({ name }) => bare.includes(name))) return;
    // A submodule is an empty folder until it is checked out.
    if (folder.entries(local.target).size === 0 && folder.peek('.gitmodules')) return;
    const wanted = join(local.target, 'plugin.json');
    report(
      local.node,
      `${quote(local.node.value)} has no manifest that is read, so ${cost}. Add ${wanted} with the Agent Plugins "$schema", or give this entry a "description".`,
    );
  },
};

export const entryManifestRefused: Rule<EntrySubject> = {
  id: 'entry-manifest-refused',
  severity: 'error',
  summary: "An entry's plugin has a manifest that its client refuses.",
  explanation:
    'Claude Code and Codex read the manifest while they install. Where the fault is an error in the plugin already, it is shown only there.',
  spec: 'Observed in clients',
  bad: {
    ...codexCatalog(),
    [CODEX_MANIFEST]: null,
    'plugins/notes/.claude-plugin/plugin.json': '{',
  },
  good: codexCatalog(),
  check({ dialect, local, manifest, cost }, report) {
    if (!local || !manifest?.fault || dialect.installsBroken) return;
    const line = manifest.fault.range.start.line + 1;
    report(
      local.node,
      `${manifest.file} has a fault on line ${line} (${manifest.fault.rule}), so ${cost}. Repair that file.`,
    );
  },
};
