import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '../../../../common/src/protocol/errors';
import type { MainSession } from '../../host/lifecycle/main-session';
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

  constructor(private readonly session: MainSession) {
    session.on('session_start', ({ reason }) => {
      this.startReason = reason;
    });
    const enforce = (): undefined => {
      const reason = this.startReason;
      this.startReason = undefined;
      if (reason) this.start(reason);
      this.enforce();
    };
    // Only by now has every extension turned its own tools on or off. One that prompts sooner starts us sooner.
    session.on('resources_discover', enforce);
    // 0.73 has built the prompt, with its list of tools, before `before_agent_start`.
    session.on('input', enforce);
    session.on('turn_end', enforce);
    session.on('before_agent_start', (event) => {
      enforce();
      return hideSkills(event, this.overrides.hiddenSkillNames);
    });
    session.on('session_tree', () => {
      if (this.overrides !== NO_OVERRIDES) this.releaseRestored();
      this.enforce();
    });
    // An extension can turn a tool back on after us, and on 1.x tools can call tools that are not active.
    session.on('tool_call', ({ toolName }) => {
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
    this.eligible = union(this.eligible, without(this.present(this.session.activeTools), leftToTheirOwner));
    return this.present(this.eligible);
  }

  change(changes: Partial<Overrides>): void {
    const eligible = this.eligibleTools();
    const before = this.overrides;
    const next = { ...before, ...changes };
    if (isDeepStrictEqual(choicesOf(next), choicesOf(before))) return;
    this.store(next);
    const released = without(before.toolDenylist, next.toolDenylist);
    this.session.switchTools({ on: released.filter((name) => eligible.includes(name)) });
    this.enforce();
    this.showFooter();
  }

  private start(reason: string): void {
    const { session } = this;
    const previous = this.overrides;
    this.overrides = NO_OVERRIDES;
    this.hasRival = session.hasRival(SLASH_COMMAND);
    if (this.hasRival) return;

    const stored = latestOverrides(session.stored(OVERRIDES_KEY));
    // A fork holds only the entries up to its starting point, yet takes the latest choices.
    this.overrides = reason === 'fork' ? previous : (stored ?? NO_OVERRIDES);
    if (stored && reason !== 'reload') this.releaseRestored();
    const { eligibleToolNames, toolDenylist, toolEnabledNames } = this.overrides;
    const chosen = union(toolDenylist, toolEnabledNames).filter((name) => eligibleToolNames.includes(name));
    this.eligible = union(this.present(session.activeTools), chosen);
    this.initiallyInactive = without(this.present(), this.eligible);

    if (!isDeepStrictEqual(choicesOf(this.overrides), choicesOf(stored ?? NO_OVERRIDES))) this.store(this.overrides);
    if (!stored && (reason === 'new' || (reason === 'startup' && session.isFresh))) this.applyDefault();
    this.showFooter();
  }

  private applyDefault(): void {
    try {
      const profile = new Profiles(this.session).defaultProfile();
      if (profile) this.change(withProfile(profile));
    } catch (error) {
      this.session.warn(`No default profile was applied. ${messageOf(error)}`);
    }
  }

  /** 1.x restores the tools of a branch's last request, which would keep off those that the user has reset since. */
  private releaseRestored(): void {
    const then = latestOverrides(this.session.storedAtLastReply(OVERRIDES_KEY)) ?? NO_OVERRIDES;
    const turnedOff = then.toolDenylist.filter((name) => then.eligibleToolNames.includes(name));
    this.session.switchTools({ on: this.present(without(turnedOff, this.overrides.toolDenylist)) });
  }

  private enforce(): void {
    const { toolDenylist, toolEnabledNames } = this.overrides;
    if (toolDenylist.length + toolEnabledNames.length === 0) return;
    const eligible = this.eligibleTools();
    this.session.switchTools({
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
    this.session.store(OVERRIDES_KEY, overrides);
    this.overrides = overrides;
  }

  /** An RPC client hears of every status, so one that was never shown is not cleared. */
  private showFooter(): void {
    const footer = footerText(this.overrides);
    if (footer ?? this.footer) this.session.setStatus(OVERRIDES_KEY, footer);
    this.footer = footer;
  }

  /** The names of the extension tools that exist now: all, or those among `names`. */
  private present(names?: string[]): string[] {
    return this.session.extensionTools().flatMap(({ name }) => (!names || names.includes(name) ? name : []));
  }
}

function choicesOf({ toolDenylist, toolEnabledNames, hiddenSkillNames, profileSnapshot }: Overrides): unknown[] {
  return [toolDenylist, toolEnabledNames, hiddenSkillNames, profileSnapshot];
}
