import { realPath, tildePath } from '../../../../common/src/storage/paths';
import { isSameProject } from '../../../../common/src/storage/projects';
import type { Host } from '../../host/lifecycle/host';
import { storedUserMessages } from '../../host/messages/user-messages';
import type { ActionContext } from '../../palette/action-context';
import { blocksSentFor } from './expand';
import { markersIn } from './marker';
import { loadMarker } from './store';

const MAX_REMEMBERED = 1000;

/** Decides which markers may bring their text along. A marker is easily copied, in a log or a pasted screen. */
export class MarkerConsent {
  /** Markers that came in plain text, which has not become a message yet. */
  private readonly quoted = new Set<string>();
  /** pi has one message expanded more than once, so what was decided for it is remembered by its time. */
  private quotedIn: string[] = [];
  /** Markers of other projects that the user has agreed to, each with the folder that pi was in. */
  private readonly allowed = new Set<string>();

  constructor(private readonly host: Host) {}

  readonly quote = (text: string): void => {
    for (const marker of markersIn(text)) this.quoted.add(marker);
  };

  isQuoted(marker: string, sentAt: number): boolean {
    const key = `${sentAt} ${marker}`;
    if (this.quoted.delete(marker)) this.quotedIn = [...this.quotedIn.slice(-MAX_REMEMBERED), key];
    return this.quotedIn.includes(key);
  }

  /** Where the marker was made, if that is another project and the user has not agreed to it. */
  foreignOrigin(marker: string): string | undefined {
    const stored = loadMarker(marker);
    const here = realPath(this.host.cwd);
    if (!stored || this.allowed.has(`${marker} ${here}`)) return undefined;
    const origin = stored.cwd ?? stored.attachment.path;
    if (origin === undefined) return 'an unknown project';
    return isSameProject(here, realPath(origin)) ? undefined : tildePath(origin);
  }

  /** The markers of a text that would need the user's consent. */
  foreignIn(text: string): string[] {
    return markersIn(text).filter((marker) => {
      try {
        const isForeign = !this.quoted.has(marker) && this.foreignOrigin(marker) !== undefined;
        return isForeign && blocksSentFor(marker, storedUserMessages(this.host).flat()).length === 0;
      } catch {
        // A damaged attachment is reported when the message goes.
        return false;
      }
    });
  }

  async ask(context: ActionContext, text: string): Promise<void> {
    for (const marker of this.foreignIn(text)) {
      // The harmless answer comes first, so that a second Enter shares nothing.
      const choice = await context.select(`${marker} was made in ${this.foreignOrigin(marker) ?? ''}`, [
        { id: 'plain', label: 'Send only the marker' },
        { id: 'attach', label: 'Attach its text', description: "This project's model gets it" },
      ]);
      if (choice === 'attach') this.allowed.add(`${marker} ${realPath(this.host.cwd)}`);
    }
  }
}
