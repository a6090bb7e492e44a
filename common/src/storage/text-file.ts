import { accessSync, constants, lstatSync, readFileSync, readlinkSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { errorCode, messageOf } from '../protocol/errors';
import { realPath, tildePath } from './paths';
import { makePrivateFolder } from './private-folder';

// The libraries that retry for us also take over the process's signals, and would end pi on one.
const MAX_ATTEMPTS = 20;
const RETRY_MS = 50;

/** Windows refuses to replace a file for as long as another program, such as a virus scanner, has it open. */
function isHeldOpen(error: unknown): boolean {
  return process.platform === 'win32' && ['EPERM', 'EACCES', 'EBUSY'].includes(errorCode(error) ?? '');
}

export function readFailure(file: string, cause: string): Error {
  return new Error(`Cannot read ${tildePath(file)}: ${cause}.`);
}

export function writeFailure(file: string, error: unknown): Error {
  return new Error(`Cannot write ${tildePath(file)}: ${messageOf(error)}.`, { cause: error });
}

/** Undefined for a missing file. Any other failure throws an error that names the file and the cause. */
export function readText(file: string): string | undefined {
  try {
    // A project's file can be a link to a device or a pipe, whose reading never ends.
    if (!statSync(file).isFile()) throw new Error('it is not a regular file');
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file));
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined;
    const isMiscoded = errorCode(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA';
    throw readFailure(file, isMiscoded ? 'it is not UTF-8 text' : messageOf(error));
  }
}

/**
 * Replaces the file whole or not at all. Without a mode it keeps the one it has. It is synchronous so that a caller
 * can read pi's editor, write, and change the editor with no keystroke in between.
 */
export function replaceFile(
  file: string,
  content: string | Uint8Array,
  options: { mode?: number; fsync?: boolean } = {},
): void {
  for (let attempt = 1; ; attempt++) {
    try {
      // The library's own write ignores a short count, so on a full disk it would put half a file in place.
      writeFileAtomic.sync(file, '', { ...options, tmpfileCreated: (temporary) => writeFileSync(temporary, content) });
      return;
    } catch (error) {
      if (attempt === MAX_ATTEMPTS || !isHeldOpen(error)) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}

export function isDanglingLink(file: string): boolean {
  return lstatSync(file, { throwIfNoEntry: false }) !== undefined && !statSync(file, { throwIfNoEntry: false });
}

/** Where writing to `file` must land, also when it is a link to a file that does not exist yet. */
export function linkTarget(file: string): string {
  const real = realPath(file);
  return isDanglingLink(real) ? linkTarget(path.resolve(path.dirname(real), readlinkSync(real))) : real;
}

/** Writes through a link, and refuses a read-only file. By default the file is owner-only from creation. */
export function writeText(file: string, text: string, { durable = true, mode = 0o600 } = {}): void {
  try {
    const target = linkTarget(file);
    const existing = statSync(target, { throwIfNoEntry: false });
    // Replacing a file takes no permission on the file itself.
    if (existing && (existing.mode & 0o222) === 0) throw new Error('it is read-only');
    if (existing) accessSync(target, constants.W_OK);
    else makePrivateFolder(path.dirname(target));
    replaceFile(target, text, { mode, fsync: durable });
  } catch (error) {
    throw writeFailure(file, error);
  }
}
