import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';

let previous: Promise<unknown> = Promise.resolve();

async function copy(run: () => Thenable<unknown>): Promise<string | undefined> {
  const { clipboard } = vscode.env;
  const before = await clipboard.readText();
  // A command with nothing to copy leaves the clipboard alone, and the user's own text must not be taken for a result.
  const untouched = randomUUID();
  try {
    await clipboard.writeText(untouched);
    await run();
    const text = await clipboard.readText();
    return text === untouched ? undefined : text;
  } finally {
    await clipboard.writeText(before);
  }
}

/** What one of the workbench's copy commands copies, where no stable API gives it. The clipboard's text is put back. */
export function copiedBy(run: () => Thenable<unknown>): Promise<string | undefined> {
  const copied = previous.then(() => copy(run));
  previous = copied.catch(() => undefined);
  return copied;
}
