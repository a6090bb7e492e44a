import type { ExtensionAPI, ExtensionCommandContext } from '@earendil-works/pi-coding-agent';
import type { KeyId } from '@earendil-works/pi-tui';
import { randomUUID } from 'node:crypto';
import { piIsBefore } from '../../pi/agent';
import { isShortcutTaken } from '../internals/extensions';
import { commandContextOnOldPi } from '../internals/session';
import type { Host } from '../lifecycle/host';
import { COMMANDS_BY_API, submitAsCommand } from '../messages/user-messages';

export interface Suggestion {
  value: string;
  label: string;
  description?: string;
}

interface OwnCommand {
  name: string;
  description: string;
  complete?: (prefix: string) => Promise<Suggestion[]>;
}

/** As the arguments of any command of ours, this asks for its context instead of running it. */
const CONTEXT_REQUEST = `pi-palette-context-${randomUUID()}`;
const CONTEXT_TIMEOUT_MS = 5000;

/** Ignores a command with `ownDescription`, which is ours. pi lists clashing commands as name:1 and name:2. */
export function hasCommand(pi: ExtensionAPI, name: string, ownDescription?: string): boolean {
  return pi
    .getCommands()
    .some(
      (other) =>
        other.name.replace(/:\d+$/, '') === name &&
        (!ownDescription || (other.source === 'extension' && other.description !== ownDescription)),
    );
}

/** Whether another extension has a command with the name of this one of ours. It works in every mode. */
export function hasRivalCommand(host: Host, { name, description }: OwnCommand): boolean {
  return hasCommand(host.pi, name, description);
}

/** The slash commands and keys that we give pi. Register them during `session_start`, when others have theirs. */
export class OwnCommands {
  private readonly runners = new Map<string, (args: string) => void>();
  private readonly contextRequests: ((ctx: ExtensionCommandContext) => void)[] = [];

  constructor(private readonly host: Host) {
    host.onPi('session_start', () => this.runners.clear());
    // pi ends a command's name only at a space, so one of ours before a line break would reach the model.
    host.onPi('input', ({ text, source }) => {
      const [, name = '', args = ''] = /^\/(\S+)\s(.*)$/s.exec(text) ?? [];
      const run = source === 'interactive' ? this.runners.get(name) : undefined;
      run?.(args.trim());
      return run || args === CONTEXT_REQUEST ? { action: 'handled' } : undefined;
    });
  }

  has(name: string): boolean {
    return this.runners.has(name);
  }

  belongsToAnother(name: string): boolean {
    return !this.has(name) && hasCommand(this.host.pi, name);
  }

  /** A name that is taken stays with its owner: pi would rename both, and send the plain name to the model. */
  register({ name, description, complete }: OwnCommand, run: (args: string) => void): void {
    const { pi } = this.host;
    if (hasCommand(pi, name)) return;
    this.runners.set(name, run);
    pi.registerCommand(name, {
      description,
      getArgumentCompletions: complete && ((prefix) => complete(prefix).catch(() => null)),
      handler: (args, ctx) => {
        if (args !== CONTEXT_REQUEST) run(args.trim());
        else for (const hand of this.contextRequests.splice(0)) hand(ctx);
        return Promise.resolve();
      },
    });
  }

  /** Returns whether the key was free. */
  registerShortcut(key: string, description: string, run: () => void): boolean {
    const isFree = !isShortcutTaken(this.host, key);
    if (isFree) this.host.pi.registerShortcut(key as KeyId, { description, handler: run });
    return isFree;
  }

  /** pi lets only a command switch sessions, so we run one of ours to get its context. */
  context(): Promise<ExtensionCommandContext> {
    return new Promise((resolve, reject) => {
      if (piIsBefore(COMMANDS_BY_API)) {
        resolve(commandContextOnOldPi(this.host));
        return;
      }
      const { pi } = this.host;
      const refusal = new Error('pi has not taken the request. It may be busy with another extension; try again.');
      const carrier = pi.getCommands().find(({ name, source }) => source === 'extension' && this.has(name));
      if (!carrier) throw refusal;
      this.contextRequests.push(resolve);
      setTimeout(reject, CONTEXT_TIMEOUT_MS, refusal).unref();
      submitAsCommand(this.host, `/${carrier.name} ${CONTEXT_REQUEST}`);
    });
  }
}
