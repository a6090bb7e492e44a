import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { isRunning } from '../../common/src/storage/instances';
import { writeAgentConfig } from './agent-config';
import { onExit, signal } from './cleanup';
import { isThrowaway, makeTempDir, prepareHome, shellQuote, writeFile } from './home';
import { type Line, piOf } from './lines';
import { ScriptedModel } from './model';
import { BRIDGE, NODE, ROOT } from './paths';
import { Pi } from './pi';
import { type SessionOptions, writeSessionFile } from './session-file';

interface SandboxOptions {
  line?: Line;
  /** Any other pi, in place of the line's. `Pi.caughtUp` does not work with it. */
  program?: { command: string[]; version: string };
  /** Merged over the defaults in pi's settings.json. */
  settings?: object;
  /** Paths are relative to the project. */
  files?: Record<string, string | Uint8Array>;
  /** For host tests: the throwaway HOME that the extension host already has. */
  home?: string;
}

interface RunOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
}

interface PiOptions extends RunOptions {
  args?: string[];
  extensions?: string[];
  bridge?: boolean;
  /** Runs the other line in this same HOME. */
  line?: Line;
  columns?: number;
  rows?: number;
  /** False returns at once, for a pi that asks something while it starts. */
  wait?: boolean;
}

const remove = (target: string) => fs.rmSync(target, { recursive: true, force: true, maxRetries: 5 });

/** A throwaway HOME with a project, one line of pi and a scripted model. */
export class Sandbox {
  static readonly live = new Set<Sandbox>();
  readonly root = makeTempDir();
  readonly home: string;
  readonly agentDir: string;
  readonly project: string;
  readonly env: Record<string, string>;
  private readonly endings: (() => unknown)[] = [];
  private readonly forget = onExit(() => this.erase());

  static async create(options: SandboxOptions = {}): Promise<Sandbox> {
    const { line = 'new', program, settings = {}, files = {}, home } = options;
    if (home && !isThrowaway(home)) throw new Error(`${home} is not a throwaway HOME. Run host tests with npm test.`);
    const sandbox = new Sandbox(line, await ScriptedModel.start(), program?.command, home);
    const { version } = program ?? piOf(line);
    writeAgentConfig(sandbox.agentDir, sandbox.model.baseUrl, { lastChangelogVersion: version, ...settings });
    const script = `#!/bin/sh\nexec ${sandbox.piCommand().map(shellQuote).join(' ')} "$@"\n`;
    writeFile(path.join(sandbox.home, 'bin/pi'), script, 0o755);
    for (const [file, content] of Object.entries(files)) sandbox.write(file, content);
    Sandbox.live.add(sandbox);
    return sandbox;
  }

  private constructor(
    readonly line: Line,
    readonly model: ScriptedModel,
    private readonly program?: string[],
    borrowedHome?: string,
  ) {
    this.home = borrowedHome ?? path.join(this.root, 'home');
    this.agentDir = path.join(this.home, '.pi/agent');
    ({ project: this.project, env: this.env } = prepareHome(this.home, this.root));
    this.onDispose(() => model.stop());
    // The editor has the project open, so the folder itself stays.
    if (borrowedHome)
      this.onDispose(() => [this.agentDir, ...fs.readdirSync(this.project)].map((f) => remove(this.path(f))));
  }

  /** Resolves a path against the project, or against the sandbox's HOME after "~/". */
  path(file: string): string {
    return file.startsWith('~/') ? path.join(this.home, file.slice(2)) : path.resolve(this.project, file);
  }

  write(file: string, content: string | Uint8Array): string {
    return writeFile(this.path(file), content);
  }

  read(file: string): string {
    return fs.readFileSync(this.path(file), 'utf8');
  }

  writeSession(options: SessionOptions): { path: string; id: string } {
    return writeSessionFile(this.agentDir, this.path(options.cwd ?? '.'), options);
  }

  async startPi(options: PiOptions = {}): Promise<Pi> {
    const { args = [], extensions = [], bridge = true, columns = 120, rows = 40, wait = true } = options;
    const loaded = [...(bridge ? [BRIDGE] : []), ...extensions].flatMap((file) => ['-e', this.path(file)]);
    const receipts = path.join(ROOT, 'test/support/key-receipts.cjs');
    const command = [...this.piCommand(options.line, ['--require', receipts]), ...loaded, ...args];
    const dir = fs.mkdtempSync(path.join(this.root, 'tmux-'));
    const env = {
      PI_TEST_RECEIPTS: path.join(dir, 'receipts'),
      KEY_DELAY_MS: process.env.KEY_DELAY_MS ?? '',
      ...options.env,
    };
    const pi = new Pi({ dir, command, columns, rows, ...this.place({ ...options, env }) });
    this.onDispose(() => pi.stop());
    return wait ? pi.ready() : pi;
  }

  /** pi without a terminal and with exactly these arguments, for a conversation in rpc mode. */
  spawnPi(args: string[], options: RunOptions = {}) {
    const [program, ...words] = this.piCommand();
    const child = spawn(program, [...words, ...args], this.place(options));
    this.onDispose(() => child.kill('SIGKILL'));
    return child;
  }

  /** Like spawnPi, but gives pi `input` and waits for it to end. */
  async runPi(args: string[], options: RunOptions & { input?: string } = {}) {
    const child = this.spawnPi(args, options);
    child.stdin.end(options.input);
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    return { stdout, stderr, code };
  }

  onDispose(end: () => unknown): void {
    this.endings.push(end);
  }

  async dispose(): Promise<void> {
    Sandbox.live.delete(this);
    // A pi that is ending has dropped its record before it has stopped writing.
    const running = this.recordedPids();
    while (this.endings.length > 0) await this.endings.pop()?.();
    this.erase(running);
    this.forget();
  }

  /** A pi whose terminal has just closed saves its prompt, which would make the folder again. So it is ended first. */
  private erase(earlierPids: number[] = []): void {
    const isPi = (pid: number) =>
      spawnSync('ps', ['-o', 'comm=', '-p', String(pid)], { encoding: 'utf8' }).stdout?.trim() === 'pi';
    for (const pid of [...earlierPids, ...this.recordedPids()].filter(isPi)) {
      signal(pid, 'SIGKILL');
      while (isPi(pid) && isRunning(pid));
    }
    remove(this.root);
  }

  private recordedPids(): number[] {
    const folder = this.path('~/.pi/palette/instances');
    const names = fs.existsSync(folder) ? fs.readdirSync(folder) : [];
    // A record's name starts with its pi's process id.
    return names.map((name) => parseInt(name)).filter((pid) => pid > 0);
  }

  private piCommand(line = this.line, nodeFlags: string[] = []): string[] {
    return this.program ?? [NODE, ...nodeFlags, piOf(line).cli];
  }

  private place(options: RunOptions) {
    const cwd = this.path(options.cwd ?? '.');
    fs.mkdirSync(cwd, { recursive: true });
    return { cwd, env: { ...this.env, ...options.env } };
  }
}
