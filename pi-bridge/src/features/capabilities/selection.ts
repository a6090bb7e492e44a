import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '../../../../common/src/protocol/errors';
import type { Host } from '../../host/lifecycle/host';
import { hasRivalCommand } from '../../host/packages/own-commands';
import { isSessionFresh, storedAtLastReply, storedInSession, storeInSession } from '../../host/sessions/entries';
import { setStatus } from '../../host/terminal/status';
import { warnInAnyMode } from '../../host/terminal/terminal';
import { activeTools, extensionTools, switchTools } from '../../host/tools/active-tools';
import { hideSkills } from '../../host/tools/skill-catalog';
import {
  footerText,
  latestOverrides,
  NO_OVERRIDES,
  type Overrides,
  OVERRIDES_KEY,
  union,
  without,
  withProfile,
} from './overrides';
import type { Exclusions } from './profile';
import { Profiles } from './profiles';

export const SLASH_COMMAND = {
  name: 'supi-capabilities',
  description: 'Choose the tools and skills that the model sees, or apply a profile',
};

/** The session's overrides: restores them, holds pi to them, and stores each change. */
export class Selection {
  overrides = NO_OVERRIDES;
  /** supi-extras is loaded too. It enforces its own copy of the overrides, so we keep out altogether. */
  hasRival = false;
  private eligible: string[] = [];
  private initiallyInactive: string[] = [];
  private startReason: string | undefined;
  private footer: string | undefined;

  constructor(private readonly host: Host) {
    host.onPiInAnyMode('session_start', ({ reason }) => {
      this.startReason = reason;
    });
    const enforce = (): undefined => {
      const reason = this.startReason;
      this.startReason = undefined;
      if (reason) this.start(reason);
      this.enforce();
    };
    // Only by now has every extension turned its own tools on or off. One that prompts sooner starts us sooner.
    host.onPiInAnyMode('resources_discover', enforce);
    // 0.73 has built the prompt, with its list of tools, before `before_agent_start`.
    host.onPiInAnyMode('input', enforce);
    host.onPiInAnyMode('turn_end', enforce);
    host.onPiInAnyMode('before_agent_start', (event) => {
      enforce();
      return hideSkills(event, this.overrides.hiddenSkillNames);
    });
    host.onPiInAnyMode('session_tree', () => {
      if (this.overrides !== NO_OVERRIDES) this.releaseRestored();
      this.enforce();
    });
    // An extension can turn a tool back on after us, and on 1.x tools can call tools that are not active.
    host.onPiInAnyMode('tool_call', ({ toolName }) => {
      if (!this.overrides.toolDenylist.includes(toolName) || this.present([toolName]).length === 0) return undefined;
      return { block: true, reason: `The user has turned ${toolName} off for this session.` };
    });
  }

  get exclusions(): Exclusions {
    return { excludedTools: this.overrides.toolDenylist, hiddenSkills: this.overrides.hiddenSkillNames };
  }

  /** The extension tools that were active at start-up, or have been registered and activated since. */
  eligibleTools(): string[] {
    const leftToTheirOwner = without(this.initiallyInactive, this.overrides.toolDenylist);
    this.eligible = union(this.eligible, without(this.present(activeTools(this.host)), leftToTheirOwner));
    return this.present(this.eligible);
  }

  change(changes: Partial<Overrides>): void {
    const eligible = this.eligibleTools();
    const before = this.overrides;
    const next = { ...before, ...changes };
    if (isDeepStrictEqual(choicesOf(next), choicesOf(before))) return;
    this.store(next);
    const released = without(before.toolDenylist, next.toolDenylist);
    switchTools(this.host, { on: released.filter((name) => eligible.includes(name)) });
    this.enforce();
    this.showFooter();
  }

  private start(reason: string): void {
    const { host } = this;
    const previous = this.overrides;
    this.overrides = NO_OVERRIDES;
    this.hasRival = hasRivalCommand(host, SLASH_COMMAND);
    if (this.hasRival) return;

    const stored = latestOverrides(storedInSession(host, OVERRIDES_KEY));
    // A fork holds only the entries up to its starting point, yet takes the latest choices.
    this.overrides = reason === 'fork' ? previous : (stored ?? NO_OVERRIDES);
    if (stored && reason !== 'reload') this.releaseRestored();
    const { eligibleToolNames, toolDenylist, toolEnabledNames } = this.overrides;
    const chosen = union(toolDenylist, toolEnabledNames).filter((name) => eligibleToolNames.includes(name));
    this.eligible = union(this.present(activeTools(host)), chosen);
    this.initiallyInactive = without(this.present(), this.eligible);

    if (!isDeepStrictEqual(choicesOf(this.overrides), choicesOf(stored ?? NO_OVERRIDES))) this.store(this.overrides);
    if (!stored && (reason === 'new' || (reason === 'startup' && isSessionFresh(host)))) this.applyDefault();
    this.showFooter();
  }

  private applyDefault(): void {
    try {
      const profile = new Profiles(this.host).defaultProfile();
      if (profile) this.change(withProfile(profile));
    } catch (error) {
      warnInAnyMode(this.host, `No default profile was applied. ${messageOf(error)}`);
    }
  }

  /** 1.x restores the tools of a branch's last request, which would keep off those that the user has reset since. */
  private releaseRestored(): void {
    const then = latestOverrides(storedAtLastReply(this.host, OVERRIDES_KEY)) ?? NO_OVERRIDES;
    const turnedOff = then.toolDenylist.filter((name) => then.eligibleToolNames.includes(name));
    switchTools(this.host, { on: this.present(without(turnedOff, this.overrides.toolDenylist)) });
  }

  private enforce(): void {
    const { toolDenylist, toolEnabledNames } = this.overrides;
    if (toolDenylist.length + toolEnabledNames.length === 0) return;
    const eligible = this.eligibleTools();
    switchTools(this.host, {
      on: without(toolEnabledNames, toolDenylist).filter((name) => eligible.includes(name)),
      off: toolDenylist.filter((name) => eligible.includes(name)),
    });
  }

  private store(next: Overrides): void {
    const overrides = {
      ...next,
      eligibleToolNames: this.eligible,
      initiallyInactiveToolNames: without(this.initiallyInactive, this.eligible),
      toolEnabledNames: next.toolEnabledNames.filter((name) => this.eligible.includes(name)),
    };
    storeInSession(this.host, OVERRIDES_KEY, overrides);
    this.overrides = overrides;
  }

  /** An RPC client hears of every status, so one that was never shown is not cleared. */
  private showFooter(): void {
    const footer = footerText(this.overrides);
    if (footer ?? this.footer) setStatus(this.host, OVERRIDES_KEY, footer);
    this.footer = footer;
  }

  /** The names of the extension tools that exist now: all, or those among `names`. */
  private present(names?: string[]): string[] {
    return extensionTools(this.host).flatMap(({ name }) => (!names || names.includes(name) ? name : []));
  }
}

function choicesOf({ toolDenylist, toolEnabledNames, hiddenSkillNames, profileSnapshot }: Overrides): unknown[] {
  return [toolDenylist, toolEnabledNames, hiddenSkillNames, profileSnapshot];
}
