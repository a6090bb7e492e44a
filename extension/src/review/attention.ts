import path from 'node:path';
import * as vscode from 'vscode';
import type { Link } from '../../../common/src/client/link';
import { oneLine, plural, sentences } from '../../../common/src/protocol/text';
import { concerns, folderOf, type Window } from '../connection/concern';
import { notifyError, offer } from '../quick-pick/notices';

const SETTING = 'notifyOutOfSight';
/** A question that is answered at once, or that this window has begun to show, needs no notice. */
const WAITING_MS = 1500;

/** Tells of a pi that has finished or waits while the user looks elsewhere. */
export class Attention implements vscode.Disposable {
  private readonly waiting = new Map<Link, NodeJS.Timeout>();
  /** The setting takes a moment to be written and read back. */
  private isTurningOff = false;

  constructor(
    private readonly window: Window,
    private readonly isAskingHere: (link: Link) => boolean,
    private readonly review: (link: Link) => Promise<void>,
  ) {}

  finished(link: Link, ending: 'finished' | 'failed', files: number, problem?: string): void {
    const what = ending === 'failed' ? 'stopped on an error' : 'has finished';
    const details = [problem && oneLine(problem, 300), files > 0 && `${plural(files, 'file')} changed`].filter(Boolean);
    this.tell(link, details.length > 0 ? `${what}: ${sentences(...details)}` : what, files > 0).catch(notifyError);
  }

  readonly update = (): void => {
    const links = this.window.pis.all.filter(({ state }) => state.activity === 'waiting').map(({ link }) => link);
    for (const [link, timer] of this.waiting) {
      if (links.includes(link)) continue;
      clearTimeout(timer);
      this.waiting.delete(link);
    }
    for (const link of links.filter((candidate) => !this.waiting.has(candidate))) {
      const tell = (): void => {
        if (!this.isAskingHere(link)) this.tell(link, 'is waiting for you', false).catch(notifyError);
      };
      this.waiting.set(link, setTimeout(tell, WAITING_MS));
    }
  };

  dispose(): void {
    for (const timer of this.waiting.values()) clearTimeout(timer);
  }

  /** VS Code does not say whether a terminal shows, so this goes by where the user last acted. */
  private isOutOfSight(link: Link): boolean {
    const { terminals } = this.window;
    const { focused } = vscode.window.state;
    if (!terminals.of(link)) return focused;
    return !focused || !terminals.isInActiveTerminal(link) || !terminals.activeHasFocus;
  }

  private async tell(link: Link, what: string, hasChanges: boolean): Promise<void> {
    const settings = vscode.workspace.getConfiguration('piPalette');
    const isOff = this.isTurningOff || settings.get(SETTING) === false;
    if (isOff || !concerns(this.window, link) || !this.isOutOfSight(link)) return;
    const { terminals } = this.window;
    const name = this.window.pis.nameOf(link) ?? path.basename(folderOf(this.window, link));
    const message = `pi in ${name} ${what.replace(/\.$/, '')}.`;
    const buttons = [...(hasChanges ? ['Review'] : []), ...(terminals.of(link) ? ['Show pi'] : []), 'Turn Off'];
    const clicked = await offer({ message, level: 'info' }, ...buttons);
    if (clicked === 'Review') await this.review(link);
    if (clicked === 'Show pi') terminals.focus(link);
    if (clicked !== 'Turn Off') return;
    this.isTurningOff = true;
    await Promise.resolve(settings.update(SETTING, false, vscode.ConfigurationTarget.Global)).finally(
      () => (this.isTurningOff = false),
    );
  }
}
