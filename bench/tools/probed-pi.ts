import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { type Pi, type Sandbox, until } from '../../test/support';

export type PiOptions = NonNullable<Parameters<Sandbox['startPi']>[0]>;

interface Shown {
  /** In epoch milliseconds. */
  time: number;
  sinceKey: number;
  sinceStart: number;
}

/** pi sets the terminal's title once its extensions have started, and its footer names the model. */
const STARTED = ['\x1b\\]0;', '\\bm1\\b'];
const PATIENCE_MS = 20_000;

export const literally = (words: string): string => words.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

let count = 0;

/** A real pi in tmux that is timed from within: asking tmux takes longer than much of what is measured. */
export class ProbedPi {
  startMs = NaN;

  private constructor(
    readonly terminal: Pi,
    private readonly socket: string,
  ) {}

  static async start(sandbox: Sandbox, options: PiOptions = {}): Promise<ProbedPi> {
    const socket = path.join(sandbox.root, `probe-${++count}`);
    const preload = `--require ${JSON.stringify(path.join(__dirname, 'probe.cjs'))}`;
    const env = { ...options.env, NODE_OPTIONS: preload, BENCH_PROBE: socket };
    const pi = new ProbedPi(await sandbox.startPi({ ...options, env, wait: false }), socket);
    await until(() => fs.existsSync(socket), 'the probe in pi');
    const signs: number[] = [];
    for (const sign of STARTED) signs.push((await pi.shown(sign)).sinceStart);
    pi.startMs = Math.max(...signs);
    return pi;
  }

  /** Calls one of the requests in probe.cjs. */
  async ask<Result = number>(request: string, argument?: unknown, patienceMs = PATIENCE_MS): Promise<Result> {
    const connection = net.connect(this.socket).setTimeout(patienceMs, () => {
      const problem = `No answer to ${request} ${JSON.stringify(argument)}. pi shows:\n${this.terminal.screen()}`;
      connection.destroy(new Error(problem));
    });
    connection.write(JSON.stringify([request, argument]));
    return JSON.parse(await text(connection));
  }

  shown(pattern: string): Promise<Shown> {
    return this.ask('shown', pattern);
  }

  async shownAfter(act: () => unknown, pattern: string): Promise<Shown> {
    await this.ask('forget');
    await act();
    return this.shown(pattern);
  }

  /** From the key's arrival in pi to the frame that matches. */
  async timeKey(key: string, pattern: string): Promise<number> {
    return (await this.shownAfter(() => this.terminal.keys(key), pattern)).sinceKey;
  }
}
