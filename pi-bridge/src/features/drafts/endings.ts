import { notifyInTerminal } from '../../host/terminal/terminal';
import type { Kit } from '../../kit';
import type { Drafts } from './drafts';

/** Makes drafts of the text that pi would drop with its session or its process. */
export function keepAtEndings({ host, outbox, editor, palette }: Kit, drafts: Drafts): void {
  const takeQueue = (): string[] => outbox.takeAll().map(({ text }) => text);

  host.onPi('session_shutdown', async ({ reason }) => {
    if (reason === 'reload') return;
    const message = await drafts.keep(reason === 'quit' ? [...takeQueue(), editor.text] : takeQueue());
    if (message && reason !== 'quit') notifyInTerminal(host, { message, level: 'warning' });
  });
  // pi may put off its exit for as long as a dialog is open, and whoever sent the signal may not wait.
  // Queued messages are saved too: the exit cancels a compaction, which would make pi send them.
  host.on('signalled', () => void drafts.keep([...takeQueue(), editor.lastText], { atOnce: true }));
  // After a reload that no longer loads the bridge, nothing would hand the held messages to pi.
  host.on('gone', () => {
    if (!outbox.isEmpty) void drafts.keep(takeQueue());
  });
  host.on(
    'exit',
    () => void drafts.keep([...new Set([...takeQueue(), ...palette.protectedTexts.values(), editor.lastText])]),
  );
}
