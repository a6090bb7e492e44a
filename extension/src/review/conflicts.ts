import path from 'node:path';
import * as vscode from 'vscode';
import type { Link } from '../../../common/src/client/link';
import type { RunningPis } from '../../../common/src/client/running-pis';
import { fileEdited } from '../../../common/src/protocol/review';
import { realPath } from '../../../common/src/storage/paths';
import { unsavedFiles } from '../editor/unsaved-files';
import { notifyError, offer } from '../quick-pick/notices';

async function warn(uri: vscode.Uri, message: string): Promise<void> {
  if (await offer({ message, level: 'warning' }, 'Compare'))
    await vscode.commands.executeCommand('workbench.files.action.compareWithSaved', uri);
}

/** Tells the user at once when pi edits a file that has unsaved changes here. */
export function warnOfConflicts(pis: RunningPis, link: Link): void {
  link.channel.onNotification(fileEdited, ({ path: file }) => {
    const uri = unsavedFiles().find(({ fsPath }) => realPath(fsPath) === file);
    const message = `pi changed ${path.basename(file)} on disk, and you have unsaved changes to it here.`;
    if (uri) warn(uri, pis.named(link, message)).catch(notifyError);
  });
}
