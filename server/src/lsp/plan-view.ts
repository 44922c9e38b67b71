import { type Change, pathsOf } from '../core/edits/change';
import type { Plan } from '../core/operations/plan';
import { oneLine } from '../core/text/words';
import type { PlanView } from '../protocol';
import type { Context } from './context';
import { workspaceEdit } from './edits';

const section = (title: string, items: string[]): string[] =>
  items.length > 0 ? [[title, ...items.map((item) => `- ${oneLine(item)}`)].join('\n')] : [];

function reportOf(heading: string, { changes, notes, refusals }: Plan): string {
  const isNew = ({ kind }: Change): boolean => kind === 'create';
  const edits = changes.filter((change) => !isNew(change));
  const paragraphs = [
    oneLine(heading),
    ...section('Refused:', refusals),
    ...section('Creates:', changes.filter(isNew).flatMap(pathsOf)),
    ...section('Changes:', edits.flatMap(pathsOf)),
    ...(changes.length === 0 ? ['No file changes.'] : []),
    ...section('Notes:', notes),
  ];
  return `${paragraphs.join('\n\n')}\n`;
}

/** A plan as the editor previews it. It throws if a file cannot be changed as planned. */
export function planView(context: Context, top: string, heading: string, plan: Plan): PlanView {
  const { changes, notes, refusals } = plan;
  return {
    edit: changes.length > 0 ? workspaceEdit(context, top, changes, true) : undefined,
    report: reportOf(heading, plan),
    notes,
    refusals,
  };
}
