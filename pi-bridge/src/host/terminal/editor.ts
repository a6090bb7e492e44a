import { printable } from '../../../../common/src/protocol/text';
import type { Dialogs } from '../dialogs/dialogs';
import { editorComponent } from '../internals/editor';
import { isOtherProgramInTerminal } from '../internals/screen';
import type { Host } from '../lifecycle/host';
import { repaint } from './terminal';

/** pi's prompt editor. Text goes in without control characters, which pi would pass on to the terminal. */
export class PromptEditor {
  constructor(
    private readonly host: Host,
    private readonly dialogs: Dialogs,
  ) {}

  /** With pastes expanded. */
  get text(): string {
    return this.host.ctx.ui.getEditorText();
  }

  /** Like `text`, but it can also be read while pi has no session, as when it exits after a failed switch. */
  get lastText(): string {
    if (this.host.isLive) return this.text;
    const editor = editorComponent(this.host);
    return editor?.getExpandedText?.() ?? editor?.getText() ?? '';
  }

  /** Throws while pi holds a copy of the text that it will put back later, undoing any change. */
  assertWritable(): void {
    if (isOtherProgramInTerminal(this.host)) {
      throw new Error("pi's prompt is open in an external editor. Close that first.");
    }
    if (this.dialogs.open.some(({ replacesEditor }) => replacesEditor)) {
      throw new Error("An extension's screen is open in pi's terminal. Close it first.");
    }
  }

  replace(text: string): void {
    this.assertWritable();
    this.host.ctx.ui.setEditorText(printable(text));
    repaint(this.host);
  }

  insert(text: string): void {
    this.assertWritable();
    this.host.ctx.ui.pasteToEditor(printable(text));
    repaint(this.host);
  }
}
