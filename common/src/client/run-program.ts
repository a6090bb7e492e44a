import { execFile } from 'node:child_process';
import { homedir } from 'node:os';
import { promisify } from 'node:util';

/** What a program prints. It never starts in a project, because Windows would look there for the program first. */
export async function outputOf(program: string, args: string[], timeout = 10_000): Promise<string> {
  return (await promisify(execFile)(program, args, { cwd: homedir(), timeout, windowsHide: true })).stdout;
}
