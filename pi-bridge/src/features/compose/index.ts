import { coreCommands } from '../../../../common/src/protocol/catalog/core';
import {
  COMPLETIONS_PAGE,
  editorCommands,
  saveComposed,
  sendComposed,
} from '../../../../common/src/protocol/catalog/editor';
import { messageOf } from '../../../../common/src/protocol/errors';
import type { Kit } from '../../kit';
import type { EditorFiller } from '../../kit/fill-editor';
import { throughEditor } from '../../kit/through-editor';
import { addLastAnswer } from './answer';

type ListCommands = () => Promise<{ name: string; description?: string; source: string; served: boolean }[]>;

const PARKED = 'What you typed in pi meanwhile is saved under Drafts.';

export function addCompose(kit: Kit, drafts: EditorFiller, listCommands: ListCommands): void {
  const { palette, editor } = kit;

  const editorHolds = (...texts: string[]): boolean => texts.map(throughEditor).includes(throughEditor(editor.text));

  /** Overwrites only text that the document has `seen`. Returns a message if other text had to be set aside. */
  const putInEditor = async (text: string, seen: string[]): Promise<string | undefined> => {
    if (!editorHolds(...seen)) return (await drafts.fillEditor(text)) ? PARKED : undefined;
    editor.replace(text);
    return undefined;
  };

  palette.addAction(editorCommands.compose, () => {
    const edit = { save: { action: saveComposed.id, args: {} }, send: { action: sendComposed.id, args: {} } };
    return { document: { title: 'Prompt', text: editor.text, extension: 'md', edit } };
  });

  palette.addAction(saveComposed, async ({ text, base }) => ({ message: await putInEditor(text, [base, text]) }));

  palette.addAction(sendComposed, async ({ text, base }, context) => {
    const typed = editor.text;
    const outcome = await palette.call(coreCommands.send.id, { text }, context);
    if (outcome.cancelled) return outcome;
    const emptyEditor = async (): Promise<string | undefined> => {
      await palette.environment.ready();
      // What a command such as /fork has put there stays.
      return editorHolds(typed, text) ? putInEditor('', [base, text]) : undefined;
    };
    // The prompt has gone, so a failure here must not look like one of sending.
    const note = await emptyEditor().catch(messageOf);
    return { ...outcome, message: [outcome.message, note].filter(Boolean).join(' ') || undefined };
  });

  palette.addPage({
    id: COMPLETIONS_PAGE,
    title: 'Completions',
    placeholder: 'Commands, skills and templates',
    async load() {
      const commands = (await listCommands()).filter(({ served }) => served);
      return commands.map(({ name, description, source }) => ({
        id: `${source}/${name}`,
        label: `/${name}`,
        description,
        group: source === 'prompt' ? 'template' : source,
      }));
    },
  });

  addLastAnswer(kit);
}
