import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { onExit, signal } from './cleanup';
import { shellQuote, writeFile } from './home';
import { type Pattern, until, untilText } from './until';

const TMUX_CONFIG = `
set -g extended-keys on
set -g escape-time 0
set -g status off
set -g remain-on-exit on
set -g history-limit 20000
`;

/** A lone ESC followed quickly by a key reads as Alt+key, and tmux before 3.5 drops Ctrl+Shift+letter. */
function unambiguous(key: string): string | undefined {
  if (key === 'Escape') return '\x1b[27u';
  const letter = /^C-S-([a-z])$/i.exec(key)?.[1];
  return letter && `\x1b[${letter.toLowerCase().charCodeAt(0)};6u`;
}

interface Launch {
  /** An empty folder for the tmux socket. */
  dir: string;
  command: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  columns: number;
  rows: number;
}

/** Real pi in a tmux server of its own. Everything that does not wait is synchronous. */
export class Pi {
  readonly pid: number;
  private ended = false;
  private readonly forget = onExit(() => this.endServer());

  constructor(private readonly launch: Launch) {
    const { dir, command, cwd, columns, rows } = launch;
    const config = writeFile(path.join(dir, 'tmux.conf'), TMUX_CONFIG);
    // Through a script, because tmux gives its own meaning to ";" and "#" in arguments.
    const script = writeFile(
      path.join(dir, 'run'),
      `cd ${shellQuote(cwd)} && exec ${command.map(shellQuote).join(' ')}`,
    );
    const size = ['-x', String(columns), '-y', String(rows)];
    this.pid = Number(this.tmux(['-f', config, 'new-session', '-dP', '-F', '#{pane_pid}', ...size, 'sh', script]));
  }

  /** pi sets the terminal's title once its extensions have had session_start. */
  async ready(): Promise<this> {
    const failure = () => `pi to start. Its screen:\n${this.screen({ scrollback: true })}`;
    await until(() => !this.alive() || (this.title() !== this.show('host') && this.screen()), failure, 45_000);
    if (!this.alive()) throw new Error(`pi exited while waiting for ${failure()}`);
    return this;
  }

  type(text: string): void {
    this.send(text, []);
  }

  paste(text: string): void {
    this.send(text, ['-p']);
  }

  /** tmux key names: Enter, Escape, Up, BSpace, Tab, C-c, M-Enter, C-S-p. */
  keys(...names: string[]): void {
    for (const name of names) {
      const sequence = unambiguous(name);
      this.tmux(['send-keys', ...(sequence ? ['-l', sequence] : [name])]);
    }
  }

  /** Resolves when pi has had every key sent so far. Only for a pi from `Sandbox.startPi`. */
  async caughtUp(): Promise<void> {
    const receipts = () => fs.statSync(path.join(this.launch.dir, 'receipts'), { throwIfNoEntry: false })?.size ?? 0;
    const before = receipts();
    this.type('\x1b[999z');
    await until(() => receipts() > before, 'pi to read its keys');
  }

  /** Keys for a question that is on screen, once it takes them. */
  async answer(...names: string[]): Promise<void> {
    await until(() => !this.screen().includes('until you pause'), 'the question to take keys');
    this.keys(...names);
  }

  /** Pastes, because typing opens the completion list, which would take the Enter. */
  submit(text: string): void {
    this.paste(text);
    this.keys('Enter');
  }

  screen({ scrollback = false, colours = false } = {}): string {
    return this.tmux(['capture-pane', '-p', ...(scrollback ? ['-S', '-'] : []), ...(colours ? ['-e'] : [])]).trimEnd();
  }

  /** What stands between the last two rules on screen. Long lines come wrapped, without trailing spaces. */
  editorText(): string {
    const lines = this.screen().split('\n');
    const [top, bottom] = lines.flatMap((line, index) => (/^──.*─$/.test(line) ? [index] : [])).slice(-2);
    if (bottom === undefined) throw new Error(`pi shows no editor:\n${lines.join('\n')}`);
    return lines.slice(top + 1, bottom).join('\n');
  }

  waitFor(pattern: Pattern, timeoutMs?: number): Promise<string> {
    return untilText(() => this.screen(), pattern, "pi's screen", timeoutMs);
  }

  /** A string must equal the editor's text. */
  async waitForEditor(wanted: Pattern): Promise<void> {
    await until(
      () => (typeof wanted === 'string' ? this.editorText() === wanted : wanted.test(this.editorText())),
      () => `pi's editor to hold "${wanted}". The screen:\n${this.screen()}`,
    );
  }

  title(): string {
    return this.show('pane_title');
  }

  resize(columns: number, rows: number): void {
    this.tmux(['resize-window', '-x', String(columns), '-y', String(rows)]);
  }

  alive(): boolean {
    return !this.ended && this.show('pane_dead') === '0';
  }

  /** Leaves as a user does: Ctrl+C clears the editor, Ctrl+D exits. */
  async quit(): Promise<void> {
    const { text } = await until(() => ({ text: this.editorText() }), "pi's editor");
    if (text !== '') this.keys('C-c');
    this.keys('C-d');
    await this.exited();
  }

  async kill(name: NodeJS.Signals = 'SIGKILL'): Promise<void> {
    if (this.alive()) signal(this.pid, name);
    await this.exited();
  }

  async exited(): Promise<void> {
    await until(
      () => !this.alive(),
      () => `pi to exit. Its screen:\n${this.screen()}`,
    );
  }

  async stop(): Promise<void> {
    await this.kill();
    this.endServer();
  }

  private endServer(): void {
    if (!this.ended && fs.existsSync(path.join(this.launch.dir, 'socket'))) {
      if (this.alive()) signal(-this.pid, 'SIGKILL');
      this.tmux(['kill-server']);
    }
    this.ended = true;
    this.forget();
  }

  private send(text: string, flags: string[]): void {
    if (text) this.tmux(['load-buffer', '-', ';', 'paste-buffer', '-d', '-r', ...flags], text);
  }

  private show(variable: string): string {
    return this.tmux(['display-message', '-p', `#{${variable}}`]).trimEnd();
  }

  private tmux(args: string[], input?: string): string {
    const { dir, env } = this.launch;
    const options = { env, input, encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity } as const;
    return execFileSync('tmux', ['-u', '-S', path.join(dir, 'socket'), ...args], options);
  }
}
