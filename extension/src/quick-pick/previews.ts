import * as vscode from 'vscode';
import type { TextDocument } from '../../../common/src/protocol/interaction';
import { oneLine } from '../../../common/src/protocol/text';
import { ownedQuery, PREVIEW_SCHEME } from '../editor/schemes';
import { tabsOf } from '../editor/tabs';
import { literal } from './literal';

/** The path whose last step is the name on the document's tab, and in VS Code's own notifications about it. */
export function documentPath({ title, extension }: TextDocument): string {
  return `/${literal(oneLine(title, 60)).replace(/[/\\]/g, ' ')}.${extension}`;
}

/** Read-only documents for texts that come from pi. */
export class Previews implements vscode.Disposable {
  private readonly texts = new Map<string, string>();
  private count = 0;
  private readonly subscriptions = vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(PREVIEW_SCHEME, {
      provideTextDocumentContent: (uri) => this.texts.get(uri.query) ?? '',
    }),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => {
      if (uri.scheme === PREVIEW_SCHEME) this.texts.delete(uri.query);
    }),
  );

  /** Focus stays where it is, so that an open picker stays open. */
  async show(document: TextDocument, piId = ''): Promise<vscode.Uri> {
    const query = ownedQuery(piId, `${Date.now()}-${++this.count}`);
    this.texts.set(query, document.text);
    const uri = vscode.Uri.from({ scheme: PREVIEW_SCHEME, path: documentPath(document), query });
    await vscode.window.showTextDocument(uri, { preview: true, preserveFocus: true });
    return uri;
  }

  async close(uris: vscode.Uri[]): Promise<void> {
    const shown = uris.flatMap(tabsOf);
    if (shown.length > 0) await vscode.window.tabGroups.close(shown, true);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
