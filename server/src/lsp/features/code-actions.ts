import path from 'node:path';
import type { CodeAction, Range } from 'vscode-languageserver/node';
import { PROJECT_FILE } from '../../core/config/project';
import { changesOf, editing, type Fix, pathsOf } from '../../core/edits/change';
import { Draft } from '../../core/edits/draft';
import { addAt, jsonFile, setValue } from '../../core/edits/json-edits';
import type { Finding } from '../../core/engine/finding';
import { ruleNamed } from '../../core/formats/all-rules';
import { fixDraft } from '../../core/operations/fix-all';
import { field, objectIn } from '../../core/syntax/json';
import { Failure } from '../../core/text/failure';
import { messageOf, oneLine } from '../../core/text/words';
import type { Plugin } from '../../workspace/plugins';
import { readSource } from '../../workspace/project';
import { type Context, pathOf } from '../context';
import { applyInEditor, textEdits } from '../edits';
import { diagnosticOf, findingsIn } from '../publisher';

export const FIX_ALL = 'source.fixAll.pluglens';
export const APPLY_FIX = 'pluglens.applyFix';

/** A fix, and the folder that its paths start from. */
type Offer = Fix & { root: string };

const isBefore = (a: Range['start'], b: Range['start']): boolean =>
  a.line < b.line || (a.line === b.line && a.character < b.character);
const touches = (a: Range, b: Range): boolean =>
  !isBefore(a.end, b.start) && !isBefore(b.end, a.start);

function turnOff({ plugins }: Context, { root, settings }: Plugin, { rule }: Finding): Offer[] {
  if (ruleNamed(rule)?.severity === 'error') return [];
  const offer = { title: `Turn off ${rule} in ${PROJECT_FILE}`, safety: 'manual' } as const;
  if (!settings.file)
    return [
      {
        ...offer,
        root,
        changes: [
          { kind: 'create', file: PROJECT_FILE, text: jsonFile({ rules: { [rule]: 'off' } }) },
        ],
      },
    ];
  const source = readSource(plugins.disk, settings.file);
  const object = source instanceof Failure ? undefined : objectIn(source);
  const level = field(field(object, 'rules'), rule);
  const edit = level ? setValue(level, 'off') : object && addAt(object, ['rules', rule], 'off');
  return object && edit
    ? [
        {
          ...offer,
          root: path.dirname(settings.file),
          changes: () => [editing(object.source, [edit])],
        },
      ]
    : [];
}

const offersFor = (context: Context, plugin: Plugin, finding: Finding): Offer[] => [
  ...finding.fixes.map((fix) => ({ ...fix, root: plugin.root })),
  ...turnOff(context, plugin, finding),
];

function quickFixes(context: Context, uri: string, file: string, range: Range): CodeAction[] {
  return findingsIn(context, file)
    .filter(({ finding }) => touches(finding.range, range))
    .slice(0, 20)
    .flatMap(({ plugin, finding }) => {
      const common = { kind: 'quickfix', diagnostics: [diagnosticOf(finding)] };
      const actions = offersFor(context, plugin, finding).map(
        ({ title, safety, changes, root }, index): CodeAction => {
          const action = {
            ...common,
            title: oneLine(title),
            isPreferred: index === 0 && safety !== 'manual',
          };
          const [only] = Array.isArray(changes) && changes.length === 1 ? changes : [];
          if (only?.kind === 'edit' && only.source.file === finding.file)
            return {
              ...action,
              edit: { changes: { [uri]: textEdits(context, root, only.source, only.edits) } },
            };
          // An edit in a code action loses its versions, so anything wider is worked out again when it is chosen.
          return {
            ...action,
            command: {
              title,
              command: APPLY_FIX,
              arguments: [uri, finding.rule, finding.range, title],
            },
          };
        },
      );
      const title = `Explain ${finding.rule}`;
      return context.host
        ? [
            ...actions,
            {
              ...common,
              title,
              command: { title, command: 'pluglens.explainRule', arguments: [finding.rule] },
            },
          ]
        : actions;
    });
}

function fixAllAction(context: Context, uri: string, file: string): CodeAction[] {
  const [within] = context.plugins.holding(file);
  if (
    !within ||
    !findingsIn(context, file).some(({ finding }) =>
      finding.fixes.some(({ safety }) => safety === 'safe'),
    )
  )
    return [];
  const {
    plugin: { root, check, settings },
  } = within;
  const draft = new Draft(check.files);
  fixDraft(draft, {
    reporting: settings,
    unsafe: false,
    file: within.file,
    wants: (_, changes) =>
      changes.every((change) => change.kind === 'edit' && pathsOf(change)[0] === within.file),
  });
  const [change] = draft.changes();
  return change?.kind === 'edit'
    ? [
        {
          title: 'Apply all safe Pluglens fixes',
          kind: FIX_ALL,
          edit: { changes: { [uri]: textEdits(context, root, change.source, change.edits) } },
        },
      ]
    : [];
}

export function registerCodeActions(context: Context): void {
  const { connection, updater } = context;
  connection.onCodeAction(({ textDocument: { uri }, range, context: { only = ['quickfix'] } }) => {
    const file = pathOf(uri);
    const wants = (kind: string): boolean => only.some((each) => `${kind}.`.startsWith(`${each}.`));
    return file === undefined
      ? []
      : [
          ...(wants('quickfix') ? quickFixes(context, uri, file, range) : []),
          ...(wants(FIX_ALL) ? fixAllAction(context, uri, file) : []),
        ];
  });
  connection.onExecuteCommand(async ({ arguments: args = [] }) => {
    const [uri, rule, range, title] = args as [string, string, Range, string];
    try {
      await updater.settled();
      const offer = findingsIn(context, pathOf(uri) ?? '')
        .filter(({ finding }) => finding.rule === rule && touches(finding.range, range))
        .flatMap(({ plugin, finding }) => offersFor(context, plugin, finding))
        .find((each) => each.title === title);
      if (!offer) throw new Error('The files have changed, and this fix no longer applies.');
      await applyInEditor(context, offer.root, title, changesOf(offer));
    } catch (error) {
      // A notification would make a link of `](`.
      connection.window.showErrorMessage(oneLine(messageOf(error)).replaceAll('](', '] ('));
    }
  });
}
