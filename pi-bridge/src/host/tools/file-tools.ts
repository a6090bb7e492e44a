import { access, constants, readFile } from 'node:fs/promises';
import { createEditToolDefinition, createWriteToolDefinition } from '../../pi/agent';
import type { Host } from '../lifecycle/host';

/** A call of the `edit` or `write` tool. */
export interface FileCall {
  toolName: string;
  input: object;
}

export function writesFile({ toolName }: FileCall): boolean {
  return toolName === 'edit' || toolName === 'write';
}

/** Runs pi's own tool, with `write` in place of the disk. */
async function rehearse(
  { toolName, input }: FileCall,
  cwd: string,
  read: (file: string) => Promise<Buffer>,
  write: (file: string, content: string) => void,
): Promise<void> {
  const writeFile = (file: string, content: string): Promise<void> => {
    write(file, content);
    return Promise.resolve();
  };
  const mayEdit = (file: string): Promise<void> => access(file, constants.R_OK | constants.W_OK);
  const tool =
    toolName === 'edit'
      ? createEditToolDefinition(cwd, { operations: { access: mayEdit, readFile: read, writeFile } })
      : createWriteToolDefinition(cwd, { operations: { mkdir: () => Promise.resolve(), writeFile } });
  await tool.execute('rehearsal', input as never, undefined, undefined, undefined as never);
}

/** The file that a call names, by pi's own rules for `~`, `@` and look-alike spellings. It is not read. */
export async function fileOf(call: FileCall, cwd: string): Promise<string | undefined> {
  let found: string | undefined;
  const stopAt = (file: string): never => {
    found = file;
    throw new Error('Found');
  };
  await rehearse(call, cwd, stopAt, stopAt).catch(() => undefined);
  return found;
}

/** Exactly what the call would write. Throws pi's own error for a call that would fail. */
export async function resultOf(call: FileCall, cwd: string): Promise<string> {
  let result = '';
  await rehearse(call, cwd, readFile, (_file, content) => (result = content));
  return result;
}

/** False when an extension has replaced the tool, whose arguments may then mean something else. */
export function isBuiltinTool(host: Host, name: string): boolean {
  return host.pi.getAllTools().find((tool) => tool.name === name)?.sourceInfo.source === 'builtin';
}

/** Reading, and the shell, which approval does not cover. An extension that replaces one of these keeps its purpose. */
const UNASKED_TOOLS = ['read', 'grep', 'find', 'ls', 'bash', 'powershell'];

/** Any tool might write, unless it is one of pi's known ones or declares that it does not. */
export function mayWriteFiles(host: Host, name: string): boolean {
  if (UNASKED_TOOLS.includes(name)) return false;
  return host.pi.getAllTools().find((tool) => tool.name === name)?.annotations?.readOnlyHint !== true;
}
