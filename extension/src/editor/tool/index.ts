import type * as vscode from 'vscode';
import type { Channel } from '../../../../common/src/protocol/channel';
import type { ToolCall } from '../../../../common/src/protocol/editor-window';
import { Call } from './call';
import { catchUpWith } from './catch-up';
import { actions, format, open, rename, save } from './edits';
import { diagnostics, hover, places, state, symbols } from './queries';

const OPERATIONS: Record<ToolCall['op'], (call: Call) => string[] | Promise<string[]>> = {
  state,
  diagnostics,
  definition: (call) => places(call, 'vscode.executeDefinitionProvider'),
  references: (call) => places(call, 'vscode.executeReferenceProvider'),
  hover,
  symbols,
  actions,
  rename,
  format,
  open,
  save,
};

/** Far more than the bridge passes on to the model, and far less than a message may hold. */
const MAX_LINES = 2000;
const MAX_LINE_LENGTH = 1000;

export async function runTool(
  args: Call['args'],
  channel: Channel,
  cancelled: AbortSignal,
  editor: vscode.TextEditor | undefined,
): Promise<string[]> {
  await catchUpWith(args.written ?? [], cancelled);
  const result = await OPERATIONS[args.op](new Call(args, channel, cancelled, editor));
  const lines = result.flatMap((text) => text.split(/\r?\n/));
  return lines.slice(0, MAX_LINES).map((line) => line.slice(0, MAX_LINE_LENGTH));
}
