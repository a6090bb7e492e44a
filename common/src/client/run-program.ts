import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { homedir } from 'node:os';

const MAX_OUTPUT_BYTES = 40 * 2 ** 20;

export interface ProgramOptions extends Pick<
  SpawnOptions,
  'cwd' | 'env' | 'shell' | 'killSignal' | 'signal' | 'windowsVerbatimArguments'
> {
  input?: string;
  timeoutMs?: number;
}

export interface ProgramResult {
  code: number | null;
  stdout: Buffer;
  stderr: Buffer;
}

/**
 * Runs a program away from any terminal, so that git or ssh cannot ask for a password over pi's screen. By default
 * it does not start in a project, where Windows would look for it first. Rejects if it could not start or was ended.
 */
export async function runProgram(
  program: string,
  args: string[],
  options: ProgramOptions = {},
): Promise<ProgramResult> {
  const { input, timeoutMs = 10_000, signal, killSignal = 'SIGTERM', ...rest } = options;
  signal?.throwIfAborted();
  const hasGroups = process.platform !== 'win32';
  const child = spawn(program, args, { cwd: homedir(), detached: hasGroups, windowsHide: true, ...rest });
  // It may then have no streams, and its error would end the process if nobody listened.
  if (!child.pid) throw (await once(child, 'error'))[0];
  const ended = new AbortController();
  const end = (reason: unknown): void => {
    ended.abort(reason);
    try {
      // The whole group, so that what it has started ends too.
      if (child.pid) process.kill(hasGroups ? -child.pid : child.pid, killSignal);
    } catch {
      // It has just ended.
    }
  };
  const cancel = (): void => end(signal?.reason);
  const timer = setTimeout(end, timeoutMs, new Error(`it took over ${timeoutMs / 1000} s`));
  signal?.addEventListener('abort', cancel);
  let size = 0;
  const [stdout = [], stderr = []] = [child.stdout, child.stderr].map((stream) => {
    const chunks: Buffer[] = [];
    stream.on('data', (chunk: Buffer) => {
      if ((size += chunk.length) > MAX_OUTPUT_BYTES) end(new Error('it printed too much'));
      else chunks.push(chunk);
    });
    return chunks;
  });
  child.stdin.on('error', () => undefined).end(input);
  try {
    await once(child, 'close', { signal: ended.signal });
    return { code: child.exitCode, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr) };
  } catch (error) {
    throw ended.signal.reason ?? error;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
  }
}

/** What a program prints. Rejects with its complaint if it fails. */
export async function bytesFrom(program: string, args: string[], options?: ProgramOptions): Promise<Buffer> {
  const { code, stdout, stderr } = await runProgram(program, args, options);
  if (code !== 0) throw new Error(stderr.toString().trim() || `${program} failed`);
  return stdout;
}

export async function outputOf(program: string, args: string[], options?: ProgramOptions): Promise<string> {
  return (await bytesFrom(program, args, options)).toString();
}
