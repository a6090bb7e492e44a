import * as vscode from 'vscode';
import type { Link } from '../../../common/src/client/link';
import {
  callTool,
  listUnsaved,
  optInsChanged,
  saveFiles,
  windowReported,
} from '../../../common/src/protocol/editor-window';
import { editorFor, serves } from '../connection/concern';
import type { Services } from '../services';
import { saveFile, unsavedFiles } from './unsaved-files';

/** Answers what one pi asks of this window. The code of the opt-ins loads only once that pi has turned one on. */
export function serveWindow(services: Services, link: Link): void {
  const { channel } = link;
  let reporting: Promise<vscode.Disposable> | undefined;
  let offersTool = false;
  const stopReporting = (): void => {
    void reporting?.then((reporter) => void reporter.dispose());
    reporting = undefined;
  };

  channel.onRequest(listUnsaved, () => unsavedFiles().map(({ fsPath }) => fsPath));
  channel.onRequest(saveFiles, async ({ files }) => {
    for (const file of files) await saveFile(vscode.Uri.file(file));
    return null;
  });
  channel.onNotification(optInsChanged, (optIns) => {
    stopReporting();
    offersTool = optIns.tool;
    if (optIns.context || optIns.tool) {
      reporting = import('./reporter').then(({ reportTo }) => reportTo(services, link, optIns));
    } else {
      channel.notify(windowReported, { serves: false, focused: false });
    }
  });
  channel.onRequest(callTool, async (call, cancelled) => {
    const { runTool } = await import('./tool');
    if (!offersTool || !serves(services, link)) throw new Error('That VS Code window no longer works with this pi.');
    return runTool(call, channel, cancelled, editorFor(services, link));
  });
  channel.closed.addEventListener('abort', stopReporting);
}
