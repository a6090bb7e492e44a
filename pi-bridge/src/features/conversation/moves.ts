import { messageOf } from '../../../../common/src/protocol/errors';
import type { Outcome } from '../../../../common/src/protocol/interaction';
import { conversationBranches, type Point } from '../../host/messages/conversation';
import { Branching, type Summary } from '../../host/sessions/branching';
import type { Kit } from '../../kit';
import type { EditorFiller } from '../../kit/fill-editor';
import { type WhenBusy, whenIdle } from '../../kit/when-idle';
import type { ActionContext } from '../../palette/action-context';

/** Fork, clone and tree navigation, none of which may cost what is typed in pi. */
export class Moves {
  private readonly branching: Branching;

  constructor(
    private readonly kit: Kit,
    private readonly drafts: EditorFiller,
  ) {
    this.branching = new Branching(kit);
  }

  fork(context: ActionContext, point: Point): Promise<Outcome> {
    return this.move(context, { title: 'Fork' }, async () =>
      this.settleEditor(context, 'Forked to a new session.', await this.branching.fork(point.id), point),
    );
  }

  async clone(context: ActionContext, whenBusy?: WhenBusy): Promise<Outcome> {
    if (!conversationBranches(this.kit.host)[0]?.length)
      throw new Error('Nothing to clone: this session has no messages yet.');
    return this.move(context, { title: 'Clone', whenBusy }, async () =>
      this.settleEditor(context, 'Cloned to a new session.', await this.branching.fork()),
    );
  }

  async goTo(context: ActionContext, point: Point): Promise<Outcome> {
    const isLast = conversationBranches(this.kit.host)[0]?.[0]?.id === point.id;
    if (isLast && point.speaker !== 'user') return { message: 'pi is already at that message.' };
    const wanted = await this.askAboutSummary(context);
    const navigate = async (summary?: Summary): Promise<Outcome> => {
      const done = summary ? 'Moved to that message, with a summary of the branch you left.' : 'Moved to that message.';
      return this.settleEditor(context, done, await this.branching.navigate(point.id, summary), point);
    };
    const instructions = wanted?.instructions;
    context.protect(instructions ?? '');
    const go = (): Outcome | Promise<Outcome> => {
      if (!wanted) return navigate();
      context.inBackground('Summarising the branch', (cancelled) => navigate({ instructions, cancelled }));
      return {};
    };
    return this.move(context, { title: 'Go to message' }, go);
  }

  private move(
    context: ActionContext,
    options: { title: string; whenBusy?: WhenBusy },
    work: () => Outcome | Promise<Outcome>,
  ): Promise<Outcome> {
    return whenIdle(this.kit, context, options, () => {
      this.kit.editor.assertWritable();
      return work();
    });
  }

  private async askAboutSummary(context: ActionContext): Promise<{ instructions?: string } | undefined> {
    if (!this.branching.offersSummary) return undefined;
    const choice = await context.select('Summarise the branch you are leaving?', [
      { id: 'none', label: 'No summary' },
      { id: 'summary', label: 'Summarise', description: 'Asks the model, and carries the summary along' },
      { id: 'custom', label: 'Summarise with instructions' },
    ]);
    if (choice === 'none') return undefined;
    if (choice === 'summary') return {};
    return { instructions: await context.input({ title: 'What should the summary focus on?' }) };
  }

  /** Undoes what pi wrote to its editor. Then a message of the user's goes there, to be changed and sent again. */
  private async settleEditor(context: ActionContext, done: string, typed: string, point?: Point): Promise<Outcome> {
    const { editor } = this.kit;
    try {
      if (editor.text !== typed) editor.replace(typed);
    } catch {
      return { message: `${done} ${await context.keep([typed])}`.trim() };
    }
    if (point?.speaker !== 'user') return { message: done };
    try {
      const parked = await this.drafts.fillEditor(point.text);
      return {
        message: `${done} Your message is in pi's editor${parked ? ', and what was typed there is now a draft' : ''}.`,
      };
    } catch (error) {
      throw new Error(`${done} pi's editor keeps what was typed: ${messageOf(error)}`, { cause: error });
    }
  }
}
