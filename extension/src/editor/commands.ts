import * as vscode from 'vscode';
import type { Subject } from '../../../common/src/client/target';
import type { Attachment } from '../../../common/src/protocol/attachment';
import { attach } from '../../../common/src/protocol/catalog/core';
import type { editorCommands } from '../../../common/src/protocol/catalog/editor';
import { notifyError } from '../quick-pick/notices';
import type { Services } from '../services';
import { subjectOf } from './origin';
import { selectionIn } from './selection';

type Handler = (args: object, clicked: unknown[]) => Promise<unknown>;
type EditorCommand = keyof typeof editorCommands | 'sendSelection' | 'askAboutSelection';

/** Something to send, and what decides where it goes. */
interface Parcel {
  subject: Subject;
  attachment: Attachment;
}

type Gather = (clicked: unknown[]) => Parcel[] | Promise<Parcel[]>;

const byPath = (attachment: Attachment): Parcel => ({ attachment, subject: { place: attachment.path } });
const from = (uri: vscode.Uri | undefined, attachment: Attachment): Parcel => ({ attachment, subject: subjectOf(uri) });

export function editorHandlers(services: Services): Record<EditorCommand, Handler | 'bridge'> {
  const { pis, editors, presenter, targeting, terminals } = services;

  /** Gives each pi its share. With several, focus stays where it is, and a notice names each. */
  const send = async <Item>(
    items: Item[],
    subject: (item: Item) => Subject,
    pack: (share: Item[]) => Attachment[] | Promise<Attachment[]>,
    args: object,
  ): Promise<void> => {
    const shares = await targeting.divide(items, subject);
    for (const [{ link }, share] of shares) {
      const attachments = await pack(share);
      await presenter
        .run(link, attach.id, { ...args, attachments }, { mayReveal: shares.size === 1 })
        .catch(notifyError);
    }
  };

  const sending =
    (gather: Gather, fixed: object = {}): Handler =>
    async (args, clicked) =>
      send(
        await gather(clicked),
        ({ subject }) => subject,
        (share) => share.map(({ attachment }) => attachment),
        { ...args, ...fixed },
      );

  const selection: Gather = () => [from(editors.editor?.document.uri, selectionIn(editors.editor))];

  const problemToFix: Gather = async ([uri, diagnostics]) => {
    const { problemsIn, problemsAtCursor } = await import('./send/problems');
    const { editor } = editors;
    if (!(uri instanceof vscode.Uri) || !Array.isArray(diagnostics))
      return [from(editor?.document.uri, await problemsAtCursor(editor))];
    return [
      from(uri, await problemsIn(await vscode.workspace.openTextDocument(uri), diagnostics as vscode.Diagnostic[])),
    ];
  };

  const sendWorkspaceProblems: Handler = async (args) => {
    const { filesWithProblems, problemsOfFiles } = await import('./send/problems');
    await send(
      filesWithProblems(),
      ([uri]) => subjectOf(uri),
      async (files) => [await problemsOfFiles(files)],
      args,
    );
  };

  const fromTerminal = (read: 'terminalSelection' | 'lastCommand'): Handler =>
    sending(async () => {
      const reader = await import('./send/terminal');
      const terminal = reader.activeTerminal();
      const place = await reader.folderOf(terminal);
      const attachment = await reader[read](terminal, place);
      await targeting.ready();
      return [{ attachment, subject: { place, piId: terminals.piIn(terminal, pis.all)?.id } }];
    });

  return {
    sendSelection: sending(selection),
    askAboutSelection: sending(selection, { askForPrompt: true }),
    sendProblems: (args, clicked) => {
      const document = editors.workEditor?.document;
      if (!document) return sendWorkspaceProblems(args, clicked);
      return sending(async () => [from(document.uri, await (await import('./send/problems')).problemsIn(document))])(
        args,
        clicked,
      );
    },
    sendWorkspaceProblems,
    fixProblem: sending(problemToFix, { prompt: 'Fix this problem:', submit: true }),
    sendFiles: sending(async (clicked) => {
      const { chosenFiles, attachmentFor } = await import('./send/files');
      const uris = await chosenFiles(clicked, editors.editor?.document.uri);
      return Promise.all(uris.map(async (uri) => from(uri, await attachmentFor(uri))));
    }),
    sendTerminalSelection: fromTerminal('terminalSelection'),
    sendLastCommand: fromTerminal('lastCommand'),
    sendChange: sending(async (clicked) =>
      (await (await import('./send/changes')).clickedChanges(clicked, editors.file)).map(byPath),
    ),
    sendPrompt: (_args, [uri]) => presenter.documents.send(uri instanceof vscode.Uri ? uri : undefined),
    compose: 'bridge',
    lastAnswer: 'bridge',
    codeBlocks: 'bridge',
  };
}
