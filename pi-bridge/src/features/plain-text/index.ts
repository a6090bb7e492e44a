import { insertText, sendPlainText } from '../../../../common/src/protocol/catalog/scripts';
import { printable } from '../../../../common/src/protocol/text';
import type { Kit } from '../../kit';
import { deliver } from '../../kit/deliver';
import type { Classified, KnownCommand } from '../../palette/classifier';

interface Needs {
  /** Keeps the markers in the text from being expanded when it reaches the model. */
  quoteMarkers: (text: string) => void;
  classify: (text: string) => Promise<Classified<KnownCommand>>;
}

/** Text from a pipe or a socket, which may be a log or a web page. Nothing in it stands for anything. */
export function addPlainText(kit: Kit, { quoteMarkers, classify }: Needs): void {
  const { palette, editor } = kit;

  palette.addAction(sendPlainText, async ({ text, deliverAs, lead = '' }, context) => {
    const meaning = await classify(lead);
    if (meaning.kind === 'error') throw new Error(meaning.problem);
    if (meaning.kind === 'command') {
      throw new Error(`/${meaning.command.name} is a command, and standard input is only ever sent as a message.`);
    }
    quoteMarkers(text);
    return deliver(kit, context, { text, deliverAs, isPlain: true });
  });

  palette.addAction(insertText, ({ text }) => {
    if (!printable(text)) throw new Error('There is no text to insert.');
    editor.insert(text);
    quoteMarkers(printable(text));
    return { reveal: true, delivery: 'delivered', message: "Added to pi's prompt." };
  });
}
