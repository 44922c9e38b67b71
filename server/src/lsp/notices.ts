import {
  MessageType,
  ShowMessageNotification,
  type ShowMessageParams,
} from 'vscode-languageserver/node';
import { oneLine } from '../core/text/words';
import type { Context } from './context';

/** A notification would make a link of `](`. */
export const forNotification = (text: string): string => oneLine(text).replaceAll('](', '] (');

export function tell({ connection }: Context, text: string): void {
  const params: ShowMessageParams = { type: MessageType.Info, message: forNotification(text) };
  void connection.sendNotification(ShowMessageNotification.type, params);
}
