import type { ExtensionCommandContext } from '@earendil-works/pi-coding-agent';
import type { Pi } from '..';
import { Cancelled } from '../../../../common/src/protocol/errors';
import { editorComponent, holdSubmissions } from '../internals/editor';
import { assertResumable } from './sessions';

/**
 * Runs one of pi's calls that replace the session, holding all requests until pi has redrawn.
 * pi must be idle, with no dialog open. Whatever `replace` makes pi throw ends the process, so check first.
 */
export async function replaceSession(
  { host, ownCommands }: Pi,
  replace: (ctx: ExtensionCommandContext) => Promise<{ cancelled: boolean }>,
): Promise<void> {
  // pi exits if two of these overlap.
  if (!host.gate.isOpen) throw new Error('pi is already switching sessions. Try again in a moment.');

  const release = host.gate.hold();
  const allowSubmissions = holdSubmissions(host);
  try {
    if ((await replace(await ownCommands.context())).cancelled) throw new Cancelled();
  } finally {
    allowSubmissions();
    release();
    host.changed();
  }
}

export function newSession(pi: Pi): Promise<void> {
  return replaceSession(pi, (ctx) => ctx.newSession());
}

/** pi must be idle, with no dialog open. Resolves with whether pi still loads the bridge. */
export async function reloadPi(pi: Pi): Promise<boolean> {
  const { host } = pi;
  await replaceSession(pi, async (ctx) => {
    const reloaded = ctx.reload();
    // pi has given the keyboard to its "Reloading" box, which drops every key.
    const editor = editorComponent(host);
    if (editor) host.renderer?.tui.setFocus(editor);
    await reloaded;
    return { cancelled: false };
  });
  return host.isLive;
}

export function resumeSession(pi: Pi, file: string): Promise<void> {
  return replaceSession(pi, async (ctx) => {
    await assertResumable(file);
    return ctx.switchSession(file);
  });
}
