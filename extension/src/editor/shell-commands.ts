import * as vscode from 'vscode';

export interface ShellCommand {
  line: string;
  isRunning: boolean;
  exitCode?: number;
}

const latest = new WeakMap<vscode.Terminal, ShellCommand>();

export function lastCommandIn(terminal: vscode.Terminal): ShellCommand | undefined {
  return latest.get(terminal);
}

/** VS Code tells of a command only as it starts and ends. Its line and exit code are kept, and nothing that it prints. */
export function noteCommands(): vscode.Disposable {
  const note = (terminal: vscode.Terminal, command: ShellCommand): void => {
    // An empty Enter, or Ctrl+C on a half-typed line, is reported as a command too.
    if (command.line.trim() && !command.line.endsWith('^C')) latest.set(terminal, command);
  };
  return vscode.Disposable.from(
    vscode.window.onDidStartTerminalShellExecution(({ terminal, execution }) =>
      note(terminal, { line: execution.commandLine.value, isRunning: true }),
    ),
    vscode.window.onDidEndTerminalShellExecution(({ terminal, execution, exitCode }) => {
      if (latest.get(terminal)?.isRunning)
        latest.set(terminal, { line: execution.commandLine.value, isRunning: false, exitCode });
    }),
  );
}
