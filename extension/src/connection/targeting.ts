import path from 'node:path';
import * as vscode from 'vscode';
import type { RunningPi, RunningPis } from '../../../common/src/client/running-pis';
import { suspendedProblem } from '../../../common/src/client/suspended';
import { chooseTarget, type Subject, type TargetChoice, type TargetQuestion } from '../../../common/src/client/target';
import { Cancelled } from '../../../common/src/protocol/errors';
import { oneLine } from '../../../common/src/protocol/text';
import { realPath } from '../../../common/src/storage/paths';
import type { LastEditor } from '../editor/last-editor';
import { subjectOf } from '../editor/origin';
import { notify } from '../quick-pick/notices';
import type { PiLauncher } from '../setup/launcher';
import { pickPi } from './pick-pi';
import { workspaceRoots } from './roots';
import type { Terminals } from './terminals';

const PIN_KEY = 'pinnedPi';
const START = '$(add) Start a new pi here';

type Question = TargetQuestion<RunningPi>;

function titleOf(questions: Question[]): string {
  const [{ ask } = { ask: 'no match' }] = questions;
  if (ask === 'tie') return 'More than one pi fits. Which one?';
  if (ask === 'pinned pi gone') return 'The pinned pi has gone. Which one now?';
  const folders = new Set(questions.flatMap(({ folder }) => (folder ? path.basename(folder) : [])));
  return `No pi runs in ${oneLine([...folders].join(', '), 50) || 'this window'}. Which one should be used?`;
}

/** An answer holds for as long as the question would be the same one. */
function keyOf({ ask, likely, folder }: Question): string {
  return JSON.stringify([ask, ask === 'tie' ? likely.map(({ id }) => id).sort() : folder]);
}

/** Which pi this window's commands go to. */
export class Targeting {
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changes.event;
  /** The chosen pi, and the folder that it was in. */
  private readonly answers = new Map<string, { id: string; cwd: string }>();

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

  /** The pi for commands that send nothing, when it is clear without asking. */
  get current(): RunningPi | undefined {
    return this.find(this.inView());
  }

  find(subject: Subject): RunningPi | undefined {
    const choice = this.choose(subject);
    return 'pi' in choice ? choice.pi : undefined;
  }

  /** The pi for a subject, by default what the user is looking at. Asks, or offers to start pi, where it must. */
  async resolve(subject?: Subject): Promise<RunningPi> {
    await this.ready();
    const [pi] = (await this.divide([subject ?? this.inView()], (it) => it)).keys();
    if (!pi) throw new Cancelled();
    return pi;
  }

  /** A message is written with the active file in mind, so it goes only to a pi that holds that file. */
  async resolveForMessage(): Promise<RunningPi> {
    await this.ready();
    return this.resolve({ ...this.inView(), isOnlyInView: false });
  }

  /** Sorts things by the pi that each goes to. The folders that have no pi are asked about together. */
  async divide<Item>(items: Item[], subjectOf: (item: Item) => Subject): Promise<Map<RunningPi, Item[]>> {
    const subjects = items.map(subjectOf);
    const started = await this.ensureOneRuns(subjects[0]);
    if (started) return new Map([[started, items]]);
    for (;;) {
      const choices = subjects.map((subject) => this.choose(subject));
      const open = choices.filter((choice) => 'ask' in choice);
      const [first] = open;
      if (first) {
        await this.ask(
          open.filter((other) => (first.ask === 'tie' ? keyOf(other) === keyOf(first) : other.ask === first.ask)),
        );
        continue;
      }
      const shares = new Map<RunningPi, Item[]>();
      items.forEach((item, at) => {
        const { pi } = choices[at] as { pi: RunningPi };
        if (!shares.has(pi)) shares.set(pi, []);
        shares.get(pi)?.push(item);
      });
      for (const pi of shares.keys()) if (pi.isSuspended) throw new Error(suspendedProblem(pi.identity));
      return shares;
    }
  }

  /** Resolves when the running pis and their terminals are known. */
  async ready(): Promise<void> {
    await this.pis.refresh();
    await this.terminals.located();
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
    if (typeof pi === 'string') notify('What you send goes to the pi that runs in its folder.');
  }

  private async pin(pi: RunningPi | undefined): Promise<void> {
    await this.storage.update(PIN_KEY, pi?.id);
    this.answers.clear();
    this.changes.fire();
  }

  /** Resolves with the pi if one was started for the command. */
  private async ensureOneRuns(subject: Subject | undefined): Promise<RunningPi | undefined> {
    await this.ready();
    const { all } = this.pis;
    if (all.some(({ isSuspended }) => !isSuspended)) return undefined;
    if (all[0]) throw new Error(suspendedProblem(all[0].identity));
    const started = await this.launcher.offerToStart(subject?.place);
    await this.pin(undefined);
    return started ?? this.ensureOneRuns(subject);
  }

  private async ask(questions: Question[]): Promise<void> {
    const pis = [...new Set([...questions.flatMap(({ likely }) => likely), ...this.pis.all])];
    const listed = new Map(pis.map((pi) => [pi, pi.state.sessionId]));
    const answer = await pickPi(this.terminals, { title: titleOf(questions), pis, extras: { start: START } });
    if (!answer) throw new Cancelled();
    if (answer !== 'start' && answer.state.sessionId !== listed.get(answer)) {
      throw new Error('That pi has switched to another session since the list opened, so nothing was done.');
    }
    const pi =
      answer === 'start'
        ? await this.launcher.startAndWait(questions[0]?.folder ?? questions[0]?.likely[0]?.cwd)
        : answer;
    if (pi.isSuspended) throw new Error(suspendedProblem(pi.identity));

    if (questions[0]?.ask === 'pinned pi gone') await this.pin(pi);
    else for (const question of questions) this.answers.set(keyOf(question), { id: pi.id, cwd: pi.cwd });
    this.changes.fire();
  }

  private inView(): Subject {
    const { terminals, editors } = this;
    const inTerminal = terminals.activeHasFocus
      ? terminals.piIn(vscode.window.activeTerminal, this.pis.all)
      : undefined;
    const piId = inTerminal?.id ?? subjectOf(editors.editor?.document.uri).piId;
    return { piId, place: editors.file, isOnlyInView: true };
  }

  private choose(subject: Subject): TargetChoice<RunningPi> {
    const { all } = this.pis;
    if (all.length === 0) return { ask: 'no match', likely: [] };
    const clues = {
      ...subject,
      place: subject.place && realPath(subject.place),
      pinnedId: this.pinnedId,
      lastUsedIds: this.terminals.byLastUse(all).map(({ id }) => id),
      roots: workspaceRoots(),
    };
    // The answer for a folder also holds for the commands that would not have asked.
    const strict = this.withAnswer(chooseTarget(all, { ...clues, isOnlyInView: false }));
    return 'pi' in strict || !subject.isOnlyInView ? strict : this.withAnswer(chooseTarget(all, clues));
  }

  private withAnswer(choice: TargetChoice<RunningPi>): TargetChoice<RunningPi> {
    if ('pi' in choice) return choice;
    const answer = this.answers.get(keyOf(choice));
    const pi = this.pis.all.find(({ id, cwd, isSuspended }) => id === answer?.id && cwd === answer.cwd && !isSuspended);
    return pi ? { pi } : choice;
  }
}
