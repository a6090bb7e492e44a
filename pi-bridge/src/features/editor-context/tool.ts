import { addAbortListener } from 'node:events';
import * as v from 'valibot';
import type { Channel } from '../../../../common/src/protocol/channel';
import { callTool, TOOL_OPERATIONS, ToolCall } from '../../../../common/src/protocol/editor-window';
import { validate } from '../../../../common/src/protocol/errors';
import { plural, printable } from '../../../../common/src/protocol/text';
import type { OptionalTool } from '../../host/tools/optional-tool';

const TIME_LIMIT_SECONDS = 15;
const MAX_LINE_LENGTH = 400;
const MAX_RESULT_LENGTH = 8000;

const DESCRIPTION = `Use the user's VS Code and its language servers.
state: open files, selection, unsaved changes.
diagnostics: problems in path, or everywhere.
definition, references, hover: of symbol on line of path.
symbols: outline of path, or search the workspace for symbol.
actions: list code actions on line; apply the one titled to.
rename: symbol on line, in all files, to the name to.
format, save: path.
open: show path, at line.`;

const PARAMETERS = {
  type: 'object',
  required: ['op'],
  properties: {
    op: { type: 'string', enum: TOOL_OPERATIONS },
    path: { type: 'string' },
    line: { type: 'integer', description: 'From 1' },
    symbol: { type: 'string', description: 'As written on the line' },
    to: { type: 'string' },
  },
};

export const TOOL_NAME = 'vscode';

export function isReadingCall(input: unknown): boolean {
  if (!v.is(ToolCall, input)) return false;
  return !['rename', 'format', 'save'].includes(input.op) && !(input.op === 'actions' && input.to);
}

function bounded(lines: string[]): string {
  let text = '';
  for (const [at, line] of lines.entries()) {
    const short = line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…` : line;
    if (text.length + short.length > MAX_RESULT_LENGTH) return `${text}[${plural(lines.length - at, 'more line')}]`;
    text += `${printable(short)}\n`;
  }
  return text.trimEnd() || 'Nothing found.';
}

/** The window that serves this pi, and pi's folder. */
export interface ToolWindow {
  channel: Channel;
  cwd: string;
  /** The files that pi's own tools have written since the prompt. */
  written: string[];
}

export function vscodeTool(window: () => ToolWindow | undefined): OptionalTool {
  return {
    name: TOOL_NAME,
    description: DESCRIPTION,
    parameters: PARAMETERS,
    async run(input, aborted) {
      const call = validate(ToolCall, input, 'Bad arguments');
      const target = window();
      if (!target) throw new Error('No VS Code window is attached any more.');
      const { channel, cwd, written } = target;
      const timeout = AbortSignal.timeout(TIME_LIMIT_SECONDS * 1000);
      const over = aborted ? AbortSignal.any([aborted, timeout]) : timeout;
      // A cancelled request still waits for its answer, which a stuck window never gives.
      const lines = await new Promise<string[]>((resolve, reject) => {
        addAbortListener(over, () => {
          reject(new Error(timeout.aborted ? `VS Code gave no answer in ${TIME_LIMIT_SECONDS} s.` : 'Aborted.'));
        });
        if (!over.aborted) channel.request(callTool, { ...call, cwd, written }, over).then(resolve, reject);
      });
      return bounded(lines);
    },
  };
}
