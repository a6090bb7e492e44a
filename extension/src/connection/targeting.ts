import * as vscode from 'vscode';
import type { RunningPi, RunningPis } from '../../../pi-bridge/src/client/running-pis';
import { type AskReason, chooseTarget, type TargetChoice } from '../../../pi-bridge/src/client/target';
import { Cancelled } from '../../../pi-bridge/src/protocol/errors';
import { realPath } from '../../../pi-bridge/src/storage/paths';
import type { LastEditor } from '../editor/last-editor';
import { notify } from '../quick-pick/notices';
import type { PiLauncher } from '../setup/launcher';
import { pickPi } from './pick-pi';
import { workspaceRoots } from './roots';
import type { Terminals } from './terminals';

const PIN_KEY = 'pinnedPi';
const START = '$(add) Start a new pi here';

const QUESTIONS: Record<AskReason, string> = {
  tie: 'More than one pi fits. Which one?',
  'no match': 'No running pi fits this folder. Which one?',
  'above the workspace': 'pi runs above this workspace. Use it?',
  'pinned pi gone': 'The pinned pi has gone. Which one now?',
};

/** Which pi this window's commands go to. */
export class Targeting {
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changes.event;
  /** An answer holds for as long as the question would be the same one. */
  private readonly answers = new Map<string, string>();

  constructor(
    private readonly pis: RunningPis,
    private readonly terminals: Terminals,
    private readonly editors: LastEditor,
    private readonly launcher: PiLauncher,
    private readonly storage: vscode.Memento,
  ) {}

  get pinnedId(): string | undefined {
    return this.storage.get<string>(PIN_KEY);
  }

  /** The target, when it is clear without asking. */
  get current(): RunningPi | undefined {
    const choice = this.choose();
    return 'pi' in choice ? choice.pi : undefined;
  }

  /** The pi for a command about `file`, by default the active one. Asks, or offers to start pi, where it must. */
  async resolve(file?: string): Promise<RunningPi> {
    await this.pis.refresh();
    await this.terminals.located();
    if (this.pis.all.length === 0) {
      const started = await this.launcher.offerToStart();
      await this.pin(undefined);
      return started ?? this.resolve(file);
    }
    const choice = this.choose(file);
    if ('pi' in choice) return choice.pi;
    const pis = [...new Set([...choice.likely, ...this.pis.all])];
    const listed = new Map(pis.map((pi) => [pi, pi.state.sessionId]));
    const answer = await pickPi(this.terminals, { title: QUESTIONS[choice.ask], pis, extras: { start: START } });
    if (!answer) throw new Cancelled();
    if (answer !== 'start' && answer.state.sessionId !== listed.get(answer)) {
      throw new Error('That pi has switched to another session since the list opened, so nothing was done.');
    }
    const pi = answer === 'start' ? await this.launcher.startAndWait() : answer;
    if (choice.ask === 'pinned pi gone') await this.pin(pi);
    else this.answers.set(this.questionKey(choice, file), pi.id);
    this.changes.fire();
    return pi;
  }

  /** Lets the user pin a pi, or go back to the automatic choice. */
  async select(): Promise<void> {
    await this.pis.refresh();
    if (this.pis.all.length === 0) {
      await this.resolve();
      return;
    }
    const extras = { start: START, ...(this.pinnedId && { unpin: '$(pinned) Unpin, and choose by folder again' }) };
    const choices = { title: 'Pin a pi for this window', pis: this.pis.all, current: this.current, extras };
    const answer = await pickPi<string>(this.terminals, choices);
    if (!answer) return;
    const pi = answer === 'start' ? await this.launcher.startAndWait() : answer;
    await this.pin(typeof pi === 'string' ? undefined : pi);
    if (typeof pi === 'string') notify('Commands go to the pi that fits the active file.');
  }

  private async pin(pi: RunningPi | undefined): Promise<void> {
    await this.storage.update(PIN_KEY, pi?.id);
    this.answers.clear();
    this.changes.fire();
  }

  private choose(file = this.editors.file): TargetChoice<RunningPi> {
    const { all } = this.pis;
    if (all.length === 0) return { ask: 'no match', likely: [] };
    const inTerminal = all.find(({ link }) => this.terminals.isInActiveTerminal(link));
    const choice = chooseTarget(all, {
      pinnedId: this.pinnedId,
      terminal: inTerminal && { id: inTerminal.id, focused: this.terminals.activeHasFocus },
      file: file && realPath(file),
      roots: workspaceRoots(),
    });
    if ('pi' in choice) return choice;
    const answered = this.answers.get(this.questionKey(choice, file));
    const pi = all.find(({ id }) => id === answered);
    return pi ? { pi } : choice;
  }

  private questionKey({ ask, likely }: { ask: AskReason; likely: RunningPi[] }, file = this.editors.file): string {
    const root = file && vscode.workspace.getWorkspaceFolder(vscode.Uri.file(file))?.index;
    return JSON.stringify([ask, likely.map(({ id }) => id).sort(), ask === 'tie' ? 0 : (root ?? 0)]);
  }
}
