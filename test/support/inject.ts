import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { records } from './client';
import { BRIDGE, NODE } from './paths';
import type { Pi } from './pi';
import type { Sandbox } from './sandbox';
import { until } from './until';

export const SOCKET = '~/.pi/injector.sock';

/** The built CLI, found as npm finds it. */
export const cliPath = () =>
  path.join(BRIDGE, JSON.parse(fs.readFileSync(path.join(BRIDGE, 'package.json'), 'utf8')).bin['pi-inject']);

interface RunOptions {
  input?: string | Buffer;
  cwd?: string;
  env?: Record<string, string>;
}

export async function runProgram(sandbox: Sandbox, [program, ...args]: string[], options: RunOptions = {}) {
  const child = spawn(program, args, {
    cwd: sandbox.path(options.cwd ?? '.'),
    env: { ...sandbox.env, ...options.env },
  });
  sandbox.onDispose(() => child.kill('SIGKILL'));
  child.stdin.on('error', () => undefined).end(options.input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { stdout, stderr, code };
}

/** `CLI_NODE` names another Node to run the CLI on, such as the oldest that it supports. */
export function piInject(sandbox: () => Sandbox) {
  const run = (args: string[], options?: RunOptions) =>
    runProgram(sandbox(), [process.env.CLI_NODE ?? NODE, cliPath(), ...args], options);
  const ok = async (args: string[], options?: RunOptions) => {
    const result = await run(args, options);
    assert.equal(result.code, 0, result.stderr);
    return result;
  };
  const fails = async (args: string[], cause: RegExp, options?: RunOptions) => {
    const { code, stdout, stderr } = await run(args, options);
    assert.deepEqual({ code, stdout }, { code: 1, stdout: '' });
    assert.match(stderr, /^pi-inject: .+\n$/);
    assert.match(stderr, cause);
  };
  return { ok, fails };
}

export const ownsSocket = (sandbox: Sandbox, pi: Pi) =>
  until(() => records(sandbox).find(({ pid }) => pid === pi.pid)?.injectSocket, `pi ${pi.pid} to own the socket`);

/** A client of the inject socket that knows nothing of our code. */
export async function rawClient(sandbox: Sandbox, file = SOCKET) {
  const socket = net.connect(sandbox.path(file));
  sandbox.onDispose(() => socket.destroy());
  await once(socket, 'connect');
  let lines: AsyncIterator<string> | undefined;
  const reply = async () => {
    const { value } = await (lines ??= createInterface({ input: socket })[Symbol.asyncIterator]()).next();
    return value && JSON.parse(value);
  };
  const ask = (request: object) => (socket.write(`${JSON.stringify(request)}\n`), reply());
  return { socket, reply, ask };
}
