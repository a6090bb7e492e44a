import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import writeFileAtomic from 'write-file-atomic';
import { errorCode, messageOf, validate } from '../protocol/errors';
import { tildePath } from './paths';

/** Goes before an object's schema, which by itself takes a list for an object with numbered keys. */
export const notAList = v.custom<unknown>((value) => !Array.isArray(value), 'it must be an object');

export function makePrivateFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
}

/** The names, without the extension, of a folder's JSON files. A missing folder has none. */
export function jsonFileNames(folder: string): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => name.endsWith('.json'))
      .map((name) => name.slice(0, -'.json'.length));
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return [];
    throw error;
  }
}

/** Undefined for a missing file. Any other failure throws an error that names the file and the cause. */
export function readJson<Schema extends v.GenericSchema>(
  file: string,
  schema: Schema,
): v.InferOutput<Schema> | undefined {
  let value: unknown;
  try {
    // A project's file can be a link to a device or a pipe, whose reading never ends.
    if (!statSync(file).isFile()) throw new Error('it is not a regular file');
    value = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file)));
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined;
    throw new Error(`Cannot read ${tildePath(file)}: ${describeReadFailure(error)}.`, { cause: error });
  }
  return validate(schema, value, `Cannot read ${tildePath(file)}`);
}

function describeReadFailure(error: unknown): string {
  if (errorCode(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA') return 'it is not UTF-8 text';
  if (!(error instanceof SyntaxError)) return messageOf(error);
  // The parser's own message can quote the file, which may hold prompts.
  const position = /at position \d+.*$/.exec(error.message)?.[0];
  if (position) return `invalid JSON ${position}`;
  if (error.message.startsWith('Unexpected end')) return 'invalid JSON (it is empty or cut short)';
  return error.message.startsWith("Unexpected token '/'") ? 'invalid JSON (comments are not allowed)' : 'invalid JSON';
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
  // The library's own write ignores a short count, so on a full disk it would put half a file in place.
  writeFileAtomic.sync(file, '', { ...options, tmpfileCreated: (temporary) => writeFileSync(temporary, content) });
}

/** By default owner-only from creation. */
export function writeJson(file: string, value: unknown, { durable = true, mode = 0o600 } = {}): void {
  try {
    makePrivateFolder(path.dirname(file));
    replaceFile(file, `${JSON.stringify(value, undefined, 2)}\n`, { mode, fsync: durable });
  } catch (error) {
    throw writeFailure(file, error);
  }
}

export function writeFailure(file: string, error: unknown): Error {
  return new Error(`Cannot write ${tildePath(file)}: ${messageOf(error)}.`, { cause: error });
}
