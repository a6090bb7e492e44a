import type { SlashCommandInfo } from '@mariozechner/pi-coding-agent';
import type { KeyId } from '@mariozechner/pi-tui';
import path from 'node:path';
import type { Host } from '../lifecycle/host';
import { hasCommand } from './claims';

export interface LiveCommand {
  name: string;
  description?: string;
  source: SlashCommandInfo['source'] | 'builtin';
  /** The package, file or scope that it comes from. */
  origin?: string;
  /** We registered it. */
  own?: boolean;
}

export interface Suggestion {
  value: string;
  label: string;
  description?: string;
}

type Provider = Parameters<Parameters<Host['ctx']['ui']['addAutocompleteProvider']>[0]>[0];

function originOf({ source, sourceInfo }: SlashCommandInfo): string {
  if (!['local', 'auto', 'cli'].includes(sourceInfo.source)) return sourceInfo.source;
  if (source !== 'extension') return sourceInfo.scope === 'temporary' ? 'this run' : sourceInfo.scope;
  const { name, base, dir } = path.parse(sourceInfo.path);
  return name === 'index' ? path.basename(dir) : base;
}

/** pi offers an extension command under its own description, after a tag such as `[u]`. */
function isOfferOf(
  { name, description, source }: LiveCommand,
  { value, description: offered = '' }: Suggestion,
): boolean {
  if (source !== 'extension' || name !== value) return false;
  return description ? offered.endsWith(description) : /^(\[.*\])?$/.test(offered);
}

/** pi's slash commands, as they are right now. */
export class LiveCommands {
  /** pi exports no list of its builtins, but its own completion offers them all. */
  private provider: Provider | undefined;
  private readonly own = new Set<string>();

  constructor(private readonly host: Host) {
    host.onPi('session_start', (_event, ctx) => {
      this.own.clear();
      ctx.ui.addAutocompleteProvider((provider) => (this.provider = provider));
    });
  }

  /**
   * Call during `session_start`, by when every package has registered its own. A name that is taken stays with its
   * owner: pi would rename both, and the plain name, which that package may dispatch, would go to the model.
   */
  register(
    {
      name,
      description,
      complete,
    }: { name: string; description: string; complete?: (prefix: string) => Promise<Suggestion[]> },
    run: (args: string) => void,
  ): void {
    const { pi } = this.host;
    if (hasCommand(pi, name)) return;
    this.own.add(name);
    pi.registerCommand(name, {
      description,
      getArgumentCompletions: complete && ((prefix) => complete(prefix).catch(() => null)),
      handler: (args) => {
        run(args.trim());
        return Promise.resolve();
      },
    });
  }

  belongsToAnother(name: string): boolean {
    return !this.own.has(name) && hasCommand(this.host.pi, name);
  }

  /** Call during `session_start`. */
  registerShortcut(key: string, description: string, run: () => void): void {
    this.host.pi.registerShortcut(key as KeyId, { description, handler: run });
  }

  /** In pi's order of precedence: builtins, extension commands, then templates and skills. */
  async list(): Promise<LiveCommand[]> {
    const offered = (await this.suggest('/'))?.items ?? [];
    const registered = this.host.pi.getCommands().map((command) => {
      const { name, description, source } = command;
      return {
        name,
        description,
        source,
        origin: originOf(command),
        own: source === 'extension' && this.own.has(name),
      };
    });
    // A template can share a builtin's name, and is then offered twice. pi never offers such an extension command.
    const unmatched = new Map<string, number>();
    for (const { name, source } of registered) {
      if (source !== 'extension') unmatched.set(name, (unmatched.get(name) ?? 0) + 1);
    }
    const builtins = offered.toReversed().filter((offer) => {
      if (registered.some((command) => isOfferOf(command, offer))) return false;
      const left = unmatched.get(offer.value) ?? 0;
      unmatched.set(offer.value, left - 1);
      return left <= 0;
    });
    return [
      ...builtins
        .reverse()
        .map(({ value, description }): LiveCommand => ({ name: value, description, source: 'builtin' })),
      ...registered,
    ];
  }

  /** The command's own completions, each with the whole arguments as its value. */
  async completeArguments(name: string, args: string, signal: AbortSignal): Promise<Suggestion[]> {
    const { items = [], prefix = '' } = (await this.suggest(`/${name} ${args}`, signal)) ?? {};
    const before = args.slice(0, Math.max(0, args.length - prefix.length));
    return items.map(({ value, label, description }) => ({
      value: before + value,
      label: label || value,
      description,
    }));
  }

  /** Calls the handler itself. Going through pi's prompt would hide its failure, and send an unknown name to the model. */
  async runExtensionCommand(name: string, args: string): Promise<void> {
    const { extensionRunner } = this.host.session;
    const command = extensionRunner.getCommand(name);
    if (!command) throw new Error(`Command not found: /${name}.`);
    await command.handler(args, extensionRunner.createCommandContext());
  }

  /** What pi would offer after `line`. */
  private async suggest(line: string, signal = new AbortController().signal): ReturnType<Provider['getSuggestions']> {
    return (await this.provider?.getSuggestions([line], 0, line.length, { signal })) ?? null;
  }
}
