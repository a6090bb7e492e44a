import { printable } from '../../../common/src/protocol/text';

/** What a run prints. */
export interface Report {
  /** For standard output, without and with `--json`. */
  text?: string;
  json: unknown;
  /** For standard error. */
  notes?: (string | false | undefined)[];
  /** Makes the run fail, after the text has been printed. */
  problem?: string;
}

/** A value as one cell of a table, changed no more than it must be, so that an id can be handed back. */
export function cell(value: string | number | undefined): string {
  return String(value ?? '').replace(/\p{Cc}/gu, '\ufffd');
}

export function table(rows: (string | number | undefined)[][]): string {
  return rows.map((row) => row.map(cell).join('\t')).join('\n');
}

/** JSON leaves the upper control characters as they are, and terminals obey some of them. */
export function toJson(value: unknown): string {
  return JSON.stringify(value).replace(/\p{Cc}/gu, (control) => `\\u00${control.charCodeAt(0).toString(16)}`);
}

/** Exact into a pipe or a file, and without escape sequences on a terminal. A reader that has left is no failure. */
export function print(stream: NodeJS.WriteStream, text: string | undefined): Promise<void> {
  if (!text) return Promise.resolve();
  const shown = stream.isTTY ? printable(text) : text;
  return new Promise((resolve, reject) => {
    stream.on('error', () => undefined);
    stream.write(shown.endsWith('\n') ? shown : `${shown}\n`, (error?: NodeJS.ErrnoException | null) =>
      error && error.code !== 'EPIPE' ? reject(error) : resolve(),
    );
  });
}
