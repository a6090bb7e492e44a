import type { ActionSpec } from '../../../common/src/protocol/catalog/command';
import { validate } from '../../../common/src/protocol/errors';
import type { Outcome } from '../../../common/src/protocol/interaction';
import { oneLine } from '../../../common/src/protocol/text';
import { ActionContext, type Environment, SESSION_CHANGED } from './action-context';
import { Editors } from './editors';
import type { Page, PageRow, Run } from './page';
import type { Surface } from './surface';

type Handler<Args> = (args: Args, context: ActionContext) => Outcome | Promise<Outcome>;

/** A `/name` that we serve ourselves. */
export interface SlashCommand {
  name: string;
  /** Present for a command that we add to pi. Absent for one of pi's builtins, which pi describes. */
  description?: string;
  complete?: (prefix: string) => Promise<{ value: string; label: string; description?: string }[]>;
  run: Handler<string>;
}

/** A key in pi's terminal. */
export interface Shortcut {
  key: string;
  description: string;
  run: Run;
}

/** A feature's line on the root page: an action, or the way into one of its pages. */
export interface RootEntry {
  /** Actions count from 10, pages from 100. */
  order: number;
  /** Read at each opening. Undefined leaves the entry out. */
  row: () => PageRow | undefined;
}

/** Everything that features offer. Surfaces reach it through a `PaletteConnection`. */
export class Palette {
  readonly slashCommands = new Map<string, SlashCommand>();
  readonly editors = new Editors();
  readonly shortcuts: Shortcut[] = [];
  readonly rootEntries: RootEntry[] = [];
  /** The texts of the actions under way that exist nowhere else. */
  readonly protectedTexts = new Map<ActionContext, string>();
  private readonly pages = new Map<string, Page>();
  private readonly actions = new Map<string, Handler<unknown>>();

  constructor(readonly environment: Environment) {}

  /** With `root`, the page gets a row on the root page, and a search there covers it. */
  addPage(page: Page, root?: { order: number; description: string; label?: () => string }): void {
    this.pages.set(page.id, page);
    if (!root) return;
    const { order, description, label } = root;
    const title = typeof page.title === 'string' ? page.title : page.title({});
    this.rootEntries.push({
      order,
      row: () => ({ id: page.id, label: label?.() ?? title, description, opens: { page: page.id } }),
    });
  }

  addAction<Args>(spec: ActionSpec<Args>, handler: Handler<Args>): void {
    this.actions.set(spec.id, (args, context) =>
      handler(validate(spec.args, args ?? {}, `Bad arguments for ${spec.id}`), context),
    );
  }

  /** Puts an action, run with no arguments, on the root page. */
  addRootAction(
    spec: ActionSpec,
    entry: { order: number; label: string; description: string; available?: () => boolean },
  ): void {
    const { order, label, description, available } = entry;
    const run: Run = (context) => this.call(spec.id, {}, context);
    const row: PageRow = {
      id: spec.id,
      label,
      description,
      actions: [{ id: 'run', title: 'Run', role: 'primary', run }],
    };
    this.rootEntries.push({ order, row: () => (available?.() === false ? undefined : row) });
  }

  addSlashCommand(command: SlashCommand): void {
    this.slashCommands.set(command.name, command);
  }

  addShortcut(shortcut: Shortcut): void {
    this.shortcuts.push(shortcut);
  }

  page(id: string): Page {
    const page = this.pages.get(id);
    if (!page) throw new Error(`There is no "${oneLine(id, 40)}" page. Pages: ${[...this.pages.keys()].join(', ')}.`);
    return page;
  }

  /** Runs an action as part of another. */
  async call(id: string, args: unknown, context: ActionContext): Promise<Outcome> {
    const handler = this.actions.get(id);
    if (!handler) throw new Error(`This pi's bridge has no "${oneLine(id, 40)}" action.`);
    return handler(args, context);
  }

  /** Starts `run` for a surface once pi can take it, unless pi has left the session or the sender has given up. */
  async start(
    surface: Surface,
    run: Run,
    { sessionId, deadline = Infinity }: { sessionId?: string; deadline?: number } = {},
  ): Promise<Outcome> {
    await this.environment.ready();
    if (Date.now() > deadline)
      throw new Error('The request ran out of time before pi could begin, so nothing was done.');
    const context = new ActionContext(surface, this.environment, this.protectedTexts);
    if (sessionId !== undefined && sessionId !== context.sessionId) throw new Error(SESSION_CHANGED);
    return context.attempt(() => run(context));
  }
}
