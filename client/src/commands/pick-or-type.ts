import * as vscode from 'vscode';

/** One of the items, or else the text typed so far if the last row, `otherLabel`, was chosen. */
export function pickOrType<T extends vscode.QuickPickItem>(
  items: T[],
  otherLabel: string,
  options: { placeholder: string; matchOnDescription?: boolean },
): Promise<T | string | undefined> {
  const list = vscode.window.createQuickPick();
  list.items = [...items, { label: otherLabel, alwaysShow: true }];
  list.placeholder = options.placeholder;
  list.matchOnDescription = options.matchOnDescription ?? false;
  list.ignoreFocusOut = true;
  return new Promise((resolve) => {
    list.onDidAccept(() => {
      resolve(items.find((item) => item === list.selectedItems[0]) ?? list.value.trim());
      list.hide();
    });
    list.onDidHide(() => {
      resolve(undefined);
      list.dispose();
    });
    list.show();
  });
}
