import * as vscode from 'vscode';

export interface ShellCommand {
  line: string;
  isRunning: boolean;
  exitCode?: number;
  /** The lines of the commands before it, by which their part of the terminal is recognised. */
  earlier: string[];
}

const MAX_EARLIER = 50;

const latest = new WeakMap<vscode.Terminal, ShellCommand>();

export function lastCommandIn(terminal: vscode.Terminal): ShellCommand | undefined {
  return latest.get(terminal);
}

/** VS Code tells of a command only as it starts and ends. Its line and exit code are kept, and nothing that it prints. */
export function noteCommands(): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.window.onDidStartTerminalShellExecution(({ terminal, execution }) => {
      const line = execution.commandLine.value;
      // An empty Enter, or Ctrl+C on a half-typed line, is reported as a command too.
      if (!line.trim() || line.endsWith('^C')) return;
      const previous = latest.get(terminal);
      const earlier = previous ? [...previous.earlier, previous.line].slice(-MAX_EARLIER) : [];
      latest.set(terminal, { line, isRunning: true, earlier });
    }),
    vscode.window.onDidEndTerminalShellExecution(({ terminal, execution, exitCode }) => {
      const command = latest.get(terminal);
      if (!command?.isRunning) return;
      // The line is surer at the end, except in fish, where it is empty by then.
      latest.set(terminal, {
        ...command,
        line: execution.commandLine.value || command.line,
        isRunning: false,
        exitCode,
      });
    }),
  );
}
