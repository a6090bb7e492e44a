import { existsSync } from 'node:fs';
import type { Pi } from '..';
import { Cancelled } from '../../../../common/src/protocol/errors';
import { tildePath } from '../../../../common/src/storage/paths';
import { SessionManager } from '../../pi/agent';
import { abortSummaries } from '../internals/session';
import type { Host } from '../lifecycle/host';
import { piSettings } from '../packages/settings';
import { assertResumable, currentSession } from './sessions';
import { replaceSession } from './switching';

export interface Summary {
  instructions?: string;
  cancelled: AbortSignal;
}

/**
 * pi's fork and tree navigation. Both write to pi's editor, so both resolve with what was typed there
 * just before, which the caller must put back. pi must be idle, with no dialog open.
 */
export class Branching {
  private typed = '';

  private readonly host: Host;

  constructor(private readonly pi: Pi) {
    const host = (this.host = pi.host);
    const noteTyped = (): void => {
      this.typed = host.ctx.ui.getEditorText();
    };
    // The last events before pi writes.
    host.onPi('resources_discover', noteTyped);
    host.onPi('session_tree', noteTyped);
  }

  /** Whether pi's own tree asks about a summary. */
  get offersSummary(): boolean {
    return !piSettings(this.host).getBranchSummarySkipPrompt();
  }

  /** Starts a session that ends before one of the user's messages, or without one, where this session stands. */
  async fork(messageId?: string): Promise<string> {
    const entryId = messageId ?? this.host.ctx.sessionManager.getLeafId() ?? '';
    await replaceSession(this.pi, async (ctx) => {
      await this.assertForkable(entryId);
      this.typed = ctx.ui.getEditorText();
      return ctx.fork(entryId, { position: messageId === undefined ? 'at' : 'before' });
    });
    return this.typed;
  }

  /** Goes to just before a message of the user's, or to just after any other entry. */
  async navigate(entryId: string, summary?: Summary): Promise<string> {
    const ctx = await this.pi.ownCommands.context();
    const abort = (): void => abortSummaries(this.host);
    summary?.cancelled.addEventListener('abort', abort);
    this.typed = ctx.ui.getEditorText();
    this.host.changed();
    try {
      const options = { summarize: summary !== undefined, customInstructions: summary?.instructions };
      if ((await ctx.navigateTree(entryId, options)).cancelled) throw new Cancelled();
      return this.typed;
    } finally {
      summary?.cancelled.removeEventListener('abort', abort);
      this.host.changed();
    }
  }

  /** pi forks from the file, and exits if that fails. */
  private async assertForkable(entryId: string): Promise<void> {
    const { file } = currentSession(this.host);
    if (!this.host.ctx.sessionManager.getEntry(entryId)) throw new Error('That message is not in this session.');
    if (file === undefined) return;
    if (!existsSync(file))
      throw new Error('This session has no file to copy: pi writes it with the first reply, or it was deleted.');
    await assertResumable(file);
    if (!SessionManager.open(file).getEntry(entryId)) {
      throw new Error(`${tildePath(file)} was changed outside pi, and no longer holds that message.`);
    }
  }
}
