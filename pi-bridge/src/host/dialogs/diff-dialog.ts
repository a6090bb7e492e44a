import { once } from 'node:events';
import type { Pi } from '..';
import { printable } from '../../../../common/src/protocol/text';
import { truncateToWidth, wrapTextWithAnsi } from '../../pi/tui';

const WIDGET = 'pi-palette-diff';
/** What the question, pi's spinner and its footer need. pi redraws everything if the spinner is off screen. */
const OTHER_ROWS = 19;
const MIN_ROWS = 3;

interface DiffQuestion<Choice> {
  title: string;
  diff: string;
  choices: Choice[];
}

interface Row {
  text: string;
  colour: 'toolDiffAdded' | 'toolDiffRemoved' | 'toolDiffContext';
}

function colourOf(line: string): Row['colour'] {
  if (line.startsWith('+')) return 'toolDiffAdded';
  return line.startsWith('-') ? 'toolDiffRemoved' : 'toolDiffContext';
}

/** Hands out a diff a screenful at a time, and starts over after the last. */
class Pager {
  isPaged = false;
  private readonly lines: string[];
  private position = 0;
  private wrapped: Row[] = [];

  constructor(diff: string) {
    this.lines = printable(diff).replaceAll('\t', '   ').trimEnd().split('\n');
  }

  get hasMore(): boolean {
    return this.wrapped.length > 0 || this.position < this.lines.length;
  }

  next(width: number, height: number): Row[] {
    if (!this.hasMore) this.position = 0;
    while (this.wrapped.length < height && this.position < this.lines.length) {
      const line = this.lines[this.position++] ?? '';
      this.wrapped = this.wrapped.concat(
        wrapTextWithAnsi(line, width).map((text) => ({ text, colour: colourOf(line) })),
      );
    }
    const rows = this.wrapped.splice(0, height);
    this.isPaged ||= this.hasMore;
    return rows;
  }
}

/** Asks in pi's terminal, under a diff. Undefined after Esc. */
export async function askUnderDiff<Choice extends string>(
  { host, dialogs, keyGuard }: Pi,
  { title, diff, choices }: DiffQuestion<Choice>,
  signal: AbortSignal,
): Promise<Choice | undefined> {
  // It would take the keys from an open dialog, and on 0.73 strand it.
  while (dialogs.open.length > 0) await once(host, 'change', { signal });
  signal.throwIfAborted();
  const pager = new Pager(diff);
  try {
    for (let isPaging = false; ; isPaging = true) {
      const { columns = 80, rows = 24 } = process.stdout as Partial<NodeJS.WriteStream>;
      // pi would cut the diff short without saying so.
      const fits = rows - OTHER_ROWS >= MIN_ROWS;
      const shown = fits ? pager.next(columns - 2, rows - OTHER_ROWS) : [];
      host.ctx.ui.setWidget(WIDGET, (_tui, theme) => ({
        render: (width) => shown.map(({ text, colour }) => truncateToWidth(` ${theme.fg(colour, text)}`, width)),
        invalidate: () => undefined,
      }));
      const paging = pager.hasMore ? ['Show more of the diff'] : pager.isPaged ? ['Back to the top of the diff'] : [];
      // Paging comes first, so that Enter pages through the diff and never past it.
      const options = fits ? [...paging, ...choices] : [...choices, 'Show the diff (make this terminal taller first)'];
      const open = (): Promise<string | undefined> => host.ctx.ui.select(printable(title), options, { signal });
      const answer = await (isPaging ? open() : keyGuard.ask(open));
      const choice = choices.find((candidate) => candidate === answer);
      if (choice ?? answer === undefined) return choice;
    }
  } finally {
    if (host.isLive) host.ctx.ui.setWidget(WIDGET, undefined);
  }
}

/** Unlike other extensions' one-line questions, ours never takes a password, so Esc keeps what was typed. */
export async function askForLine(
  { host, dialogs }: Pi,
  title: string,
  signal: AbortSignal,
): Promise<string | undefined> {
  const asked = host.ctx.ui.input(printable(title), undefined, { signal });
  const typed = dialogs.open.at(-1)?.typed;
  const answer = await asked;
  if (answer === undefined && !signal.aborted) dialogs.emit('abandoned', typed?.() ?? '');
  return answer;
}

/** pi's editor turns tabs into spaces and trims what it returns. */
export function askToEdit(
  { host, dialogs }: Pi,
  title: string,
  text: string,
  signal: AbortSignal,
): Promise<string | undefined> {
  const edited = host.ctx.ui.editor(printable(title), printable(text));
  // This dialog takes no signal, and pi cannot stop or exit while it is open.
  const dialog = dialogs.open.at(-1);
  signal.addEventListener('abort', () => dialog?.answer(null), { signal: dialog?.closed });
  return edited;
}

/** Ends the run, as Esc does in pi's prompt. */
export function abortRun({ host }: Pi): void {
  host.ctx.abort();
}
