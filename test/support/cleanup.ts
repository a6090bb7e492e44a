const pending = new Set<() => void>();

process.on('exit', () => [...pending].reverse().forEach((end) => end()));

/** tmux servers and editors are detached, so they would outlive an interrupted run. Returns the undo. */
export function onExit(end: () => void): () => void {
  pending.add(end);
  return () => pending.delete(end);
}

export function exitOnSignals(code = 130): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(code));
}

/** A negative id names a process group. Returns whether it was still there. */
export function signal(pid: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
}
