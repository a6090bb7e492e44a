import type { SlashCommandInfo } from '@earendil-works/pi-coding-agent';
import path from 'node:path';
import { callCommand } from '../internals/extensions';
import type { Host } from '../lifecycle/host';
import { submitAsCommand } from '../messages/user-messages';
import type { OwnCommands, Suggestion } from './own-commands';

export interface LiveCommand {
  name: string;
  description?: string;
  source: SlashCommandInfo['source'] | 'builtin';
  /** The package, file or scope that it comes from. */
  origin?: string;
  /** We registered it. */
  own?: boolean;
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

  constructor(
    private readonly host: Host,
    private readonly own: OwnCommands,
  ) {
    host.onPi('session_start', (_event, ctx) => {
      ctx.ui.addAutocompleteProvider((provider) => (this.provider = provider));
    });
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

  /** Resolves when the command has finished or, on a pi that does not let us see that, has been handed over. */
  async runExtensionCommand(name: string, args: string): Promise<void> {
    const { pi } = this.host;
    // pi would send an unknown name to the model.
    if (!pi.getCommands().some((command) => command.name === name && command.source === 'extension')) {
      throw new Error(`Command not found: /${name}.`);
    }
    const finished = callCommand(this.host, name, args);
    if (finished) await finished;
    else submitAsCommand(this.host, `/${name} ${args}`);
  }

  /** What pi would offer after `line`. */
  private async suggest(line: string, signal = new AbortController().signal): ReturnType<Provider['getSuggestions']> {
    return (await this.provider?.getSuggestions([line], 0, line.length, { signal })) ?? null;
  }
}
