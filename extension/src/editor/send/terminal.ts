import { readlink } from 'node:fs/promises';
import * as vscode from 'vscode';
import type { Attachment } from '../../../../common/src/protocol/attachment';
import { Cancelled } from '../../../../common/src/protocol/errors';
import { oneLine, plural } from '../../../../common/src/protocol/text';
import { tildePath } from '../../../../common/src/storage/paths';
import { ask } from '../../quick-pick/ask';
import { notify } from '../../quick-pick/notices';
import { lastCommandIn, type ShellCommand } from '../shell-commands';
import { copiedBy } from './clipboard';
import { outputIn } from './command-output';

const PREVIEW_LINES = 8;

export function activeTerminal(): vscode.Terminal {
  const { activeTerminal: terminal } = vscode.window;
  if (!terminal) throw new Error('Nothing to send: no terminal is open.');
  return terminal;
}

/** The words of a command that could name files, as in `cat .env`. */
function fileWords(text: string): string[] {
  return text.split(/[\s"'`;|&<>()=]+/).filter((word) => /[./]/.test(word));
}

export async function folderOf(terminal: vscode.Terminal): Promise<string | undefined> {
  // Without shell integration, only Linux tells where a shell is.
  return (
    terminal.shellIntegration?.cwd?.fsPath ??
    readlink(`/proc/${(await terminal.processId) ?? ''}/cwd`).catch(() => undefined)
  );
}

/** Runs the terminal's own commands, and returns what the last one copied. */
function copiedAfter(...names: string[]): Promise<string | undefined> {
  return copiedBy(async () => {
    for (const name of names) await vscode.commands.executeCommand(`workbench.action.terminal.${name}`);
  });
}

const inFolder = (folder: string | undefined): string => (folder ? ` in ${tildePath(folder)}` : '');

export async function terminalSelection({ name }: vscode.Terminal, folder: string | undefined): Promise<Attachment> {
  const text = await copiedAfter('copySelection');
  if (!text) throw new Error('Nothing to send: nothing is selected in the terminal.');
  const mentions = fileWords(text.split('\n', 1).join(''));
  return {
    name: 'terminal',
    source: `selected in the terminal "${name}"${inFolder(folder)}`,
    mentions,
    parts: [{ text }],
  };
}

/**
 * VS Code's own "Copy Last Command Output" gives nothing for a command that runs or has scrolled away, and drops a last
 * line that has no line break. So its selection of the command gives the start, and the whole text gives the end.
 */
async function shownSinceLastCommand(): Promise<string> {
  const start = await copiedAfter('scrollToBottom', 'selectToPreviousCommand', 'copySelection');
  const all =
    (await copiedAfter('scrollToNextCommand', 'selectAll', 'copySelection', 'clearSelection', 'scrollToBottom')) ?? '';
  if (!start?.trim()) return '';
  const at = all.lastIndexOf(start.trimEnd());
  return at < 0 ? start : all.slice(at);
}

/** One that ran before this window's last reload is known only to VS Code. */
async function commandOf(terminal: vscode.Terminal): Promise<ShellCommand> {
  const noted = lastCommandIn(terminal);
  if (noted) return noted;
  const line = await copiedAfter('copyLastCommand');
  if (line && !line.endsWith('^C')) return { line, isRunning: false, earlier: [] };
  throw new Error(
    terminal.shellIntegration
      ? 'Nothing to send: VS Code knows no last command in this terminal. Select the text and send that.'
      : "Nothing to send: this terminal lacks VS Code's shell integration. Select the text and send that.",
  );
}

/** It may hold what other commands printed, so the user sees what it is before it goes. */
async function unsureText(
  text: string,
  { line, earlier }: ShellCommand,
  folder: string | undefined,
): Promise<Attachment> {
  const lines = text.split('\n');
  const start = lines.slice(0, PREVIEW_LINES).map((shown) => oneLine(shown, 100));
  const question = {
    title: `VS Code cannot tell where the last command's output starts. Send these ${plural(lines.length, 'line')} of the terminal?`,
    detail: [
      ...start,
      ...(lines.length > PREVIEW_LINES ? ['…'] : []),
      '',
      'To send less, select it and use Send terminal selection.',
    ].join('\n'),
  };
  if ((await ask({ kind: 'confirm', ...question, confirmLabel: 'Send' }, new AbortController().signal)) === null)
    throw new Cancelled();
  const source = `the end of a terminal${inFolder(folder)}, which may show several commands`;
  return {
    name: 'terminal',
    source,
    mentions: [line, ...earlier.filter((other) => text.includes(other))].flatMap(fileWords),
    parts: [{ text }],
  };
}

export async function lastCommand(terminal: vscode.Terminal, folder: string | undefined): Promise<Attachment> {
  const command = await commandOf(terminal);
  const scrollback = vscode.workspace.getConfiguration('terminal.integrated').get('scrollback', 1000);
  const { text, extent } = outputIn(await shownSinceLastCommand(), command, scrollback);
  if (extent === 'unsure') return unsureText(text, command, folder);
  const isCut = extent === 'cut';
  const cut =
    isCut &&
    `only the last ${plural(text.split('\n').length, 'line')} of the output, since the terminal no longer has the start`;
  if (cut) notify(`pi gets ${cut}. The setting terminal.integrated.scrollback says how much it keeps.`, 'warning');
  else if (command.isRunning) notify('That command is still running. pi gets its output so far.');
  const state = command.isRunning ? 'it is still running' : `exit code ${command.exitCode ?? 'unknown'}`;
  return {
    name: 'terminal',
    source: [`the last command${inFolder(folder)} and its output`, cut, state].filter(Boolean).join('; '),
    mentions: fileWords(command.line),
    parts: [{ text: `$ ${command.line}\n${isCut ? '[…]\n' : ''}${text}`.trimEnd() }],
  };
}
