import { readdirSync } from 'node:fs';
import * as v from 'valibot';
import { errorCode, messageOf, validate } from '../protocol/errors';
import { tildePath } from './paths';
import { readFailure, readText, writeText } from './text-file';

/** Goes before an object's schema, which by itself takes a list for an object with numbered keys. */
export const notAList = v.custom<unknown>((value) => !Array.isArray(value), 'it must be an object');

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

/** Undefined for a missing or empty file. Any other failure throws an error that names the file and the cause. */
export function readJson<Schema extends v.GenericSchema>(
  file: string,
  schema: Schema,
): v.InferOutput<Schema> | undefined {
  const text = readText(file);
  if (!text?.trim()) return undefined;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw readFailure(file, describeSyntaxError(messageOf(error)));
  }
  return validate(schema, value, `Cannot read ${tildePath(file)}`);
}

/** The parser's own message can quote the file, which may hold prompts. */
function describeSyntaxError(message: string): string {
  const position = /at position \d+.*$/.exec(message)?.[0];
  if (position) return `invalid JSON ${position}`;
  if (message.startsWith('Unexpected end')) return 'invalid JSON (it is cut short)';
  return message.startsWith("Unexpected token '/'") ? 'invalid JSON (comments are not allowed)' : 'invalid JSON';
}

export function writeJson(file: string, value: unknown, { durable = true } = {}): void {
  writeText(file, `${JSON.stringify(value, undefined, 2)}\n`, { durable });
}
