import * as vscode from 'vscode';
import type { Attachment } from '../../../../pi-bridge/src/protocol/attachment';
import { copiedBy } from './clipboard';

export function activeTerminal(): vscode.Terminal {
  const { activeTerminal: terminal } = vscode.window;
  if (!terminal) throw new Error('Nothing to send: no terminal is open.');
  return terminal;
}

/** The words of a command that could name files, as in `cat .env`. */
function fileWords(text: string): string[] {
  return text.split(/[\s"'`;|&<>()=]+/).filter((word) => /[./]/.test(word));
}

export async function terminalSelection(): Promise<Attachment> {
  const { name } = activeTerminal();
  const text = await copiedBy('workbench.action.terminal.copySelection');
  if (!text) throw new Error('Nothing to send: nothing is selected in the terminal.');
  const mentions = fileWords(text.split('\n', 1).join(''));
  return { name: 'terminal', source: `selected in the terminal "${name}"`, mentions, parts: [{ text }] };
}

export async function lastCommand(exitCode: number | undefined): Promise<Attachment> {
  const command = await copiedBy('workbench.action.terminal.copyLastCommand');
  if (!command) {
    throw new Error(
      'Nothing to send: VS Code knows no finished command in this terminal. That takes shell integration.',
    );
  }
  const output = (await copiedBy('workbench.action.terminal.copyLastCommandOutput')) ?? '';
  return {
    name: 'terminal',
    source: `the last command and its output; exit code ${exitCode ?? 'unknown'}`,
    mentions: fileWords(command),
    parts: [{ text: `$ ${command}\n${output}`.trimEnd() }],
  };
}
