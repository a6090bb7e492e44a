// Files that people edit by hand: JSON that may hold comments and trailing commas.
import {
  applyEdits,
  createScanner,
  findNodeAtLocation,
  modify,
  type Node,
  parse,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import { mkdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import type * as v from 'valibot';
import { validate } from '../protocol/errors';
import { withLock } from './lock';
import { tildePath } from './paths';
import { linkTarget, readFailure, readText, writeFailure, writeText } from './text-file';

/** The keys that lead to a value, and the new value. Undefined removes it. */
export type SettingChange = [keys: string[], value: unknown];

const LENIENT = { allowTrailingComma: true };

function valueOf(text: string, file: string): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, LENIENT);
  if (!errors[0]) return value;
  const fault = printParseErrorCode(errors[0].error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  throw readFailure(file, `invalid JSON on line ${text.slice(0, errors[0].offset).split('\n').length} (${fault})`);
}

/** Undefined for a missing file. An empty one is damaged: it may have held a guard before a write cut it short. */
export function readSettings<Schema extends v.GenericSchema>(
  file: string,
  schema: Schema,
): v.InferOutput<Schema> | undefined {
  const text = readText(file);
  if (text?.trim() === '') throw readFailure(file, 'invalid JSON (it is empty)');
  return text === undefined ? undefined : validate(schema, valueOf(text, file), `Cannot read ${tildePath(file)}`);
}

/** Where the comma after a property stands, if it has one. */
function commaAfter(text: string, { offset, length }: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset + length);
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

/** The library's own removal would take the comments of the property before along. */
function withoutProperty(text: string, keys: string[]): string {
  const tree = parseTree(text, [], LENIENT);
  const property = tree && findNodeAtLocation(tree, keys)?.parent;
  if (!property) return text;
  const siblings = property.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(property) - 1];
  const comma = commaAfter(text, property) ?? (previous && commaAfter(text, previous));
  const before = text.slice(0, property.offset);
  // A line break must stay if a comment, which would otherwise run on, may stand before it.
  const end = property.offset + property.length;
  const hasOwnLine = /^,?[ \t]*\r?\n/.test(text.slice(end));
  const start = hasOwnLine ? before.replace(/\r?\n[ \t]*$/, '').length : property.offset;
  const cuts = [{ offset: start, length: end - start }, ...(comma === undefined ? [] : [{ offset: comma, length: 1 }])];
  return applyEdits(
    text,
    cuts.map((cut) => ({ ...cut, content: '' })),
  );
}

function withChange(text: string, [keys, value]: SettingChange): string {
  if (value === undefined) return withoutProperty(text, keys);
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent.startsWith(' '), tabSize: indent.length };
  // At the end, a new property would come between the last one and its comment.
  return applyEdits(text, modify(text, keys, value, { formattingOptions, getInsertionIndex: () => 0 }));
}

/**
 * Makes the changes that `decide` returns, while no other pi can write the file. Everything else stays: comments,
 * layout, mode and a link to the file. A new file is owner-only unless `isShared`.
 */
export async function changeSettings(
  file: string,
  decide: () => SettingChange[],
  { isShared = false } = {},
): Promise<void> {
  let target: string;
  try {
    target = linkTarget(file);
    if (isShared) mkdirSync(path.dirname(target), { recursive: true });
  } catch (error) {
    throw writeFailure(file, error);
  }
  await withLock(target, () => {
    const changes = decide();
    const text = changes.reduce(withChange, readText(file) ?? '{}\n');
    for (const [keys, value] of changes) {
      const written = keys.reduce(
        (parent, key) => Object.getOwnPropertyDescriptor(parent ?? {}, key)?.value as unknown,
        valueOf(text, file),
      );
      if (JSON.stringify(written) !== JSON.stringify(value))
        throw writeFailure(file, `"${keys.join('.')}" stands in it twice`);
    }
    const existing = statSync(target, { throwIfNoEntry: false });
    const bom = existing && readFileSync(target, 'utf8').startsWith('\ufeff') ? '\ufeff' : '';
    writeText(file, bom + text, { mode: existing?.mode ?? (isShared ? 0o644 : 0o600) });
  });
}
