import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { inWorkspace, isShareable } from './call';

const CHECK_MS = 25;
const CATCH_UP_MS = 5000;

/** Only letters that every encoding spells alike are compared, so the file's encoding and line ends do not matter. */
function outline(text: string): string {
  return text.replace(/[^\n -~]/g, '');
}

async function catchUp(file: string, cancelled: AbortSignal): Promise<void> {
  const uri = inWorkspace(file);
  // An open document is what a language server goes by, where it would notice a change on disk only later.
  const document =
    uri && isShareable(uri) && (await vscode.workspace.openTextDocument(uri).then(undefined, () => undefined));
  for (let waited = 0; document && !document.isDirty; waited += CHECK_MS) {
    const onDisk = await readFile(file, 'utf8').catch(() => undefined);
    if (onDisk === undefined || outline(onDisk) === outline(document.getText())) return;
    if (waited > CATCH_UP_MS)
      throw new Error(`Not done: VS Code has not noticed the change to ${path.basename(file)} yet.`);
    await sleep(CHECK_MS, undefined, { signal: cancelled });
  }
}

/** Resolves when VS Code has what pi has just written. An edit worked out from the older text would land in the wrong place. */
export async function catchUpWith(files: string[], cancelled: AbortSignal): Promise<void> {
  await Promise.all(files.map((file) => catchUp(file, cancelled)));
}
