import { once } from 'node:events';
import { truncateToWidth, wrapTextWithAnsi } from '@mariozechner/pi-tui';
import { printable } from '../protocol/text';
import type { Pi } from '.';

const WIDGET = 'pi-palette-diff';
/** What the question, pi's spinner and its footer need. pi redraws everything if the spinner is off screen. */
const OTHER_ROWS = 20;
const MIN_ROWS = 5;
const MORE = 'Show more of the diff';

interface DiffQuestion<Choice> {
  title: string;
  diff: string;
  choices: Choice[];
}

function colourOf(line: string): 'toolDiffAdded' | 'toolDiffRemoved' | 'toolDiffContext' {
  if (line.startsWith('+')) return 'toolDiffAdded';
  return line.startsWith('-') ? 'toolDiffRemoved' : 'toolDiffContext';
}

/** Asks in pi's terminal, under a diff that is shown a screenful at a time. Undefined after Esc. */
export async function askUnderDiff<Choice extends string>(
  { host, dialogs }: Pi,
  { title, diff, choices }: DiffQuestion<Choice>,
  signal: AbortSignal,
): Promise<Choice | undefined> {
  // It would take the keys from an open dialog, and on 0.73 strand it.
  while (dialogs.open.length > 0) await once(host, 'change', { signal });
  signal.throwIfAborted();
  const { columns = 80, rows = 24 } = process.stdout as Partial<NodeJS.WriteStream>;
  const lines = printable(diff).replaceAll('\t', '   ').trimEnd().split('\n');
  const height = Math.max(MIN_ROWS, rows - OTHER_ROWS);
  let next = 0;
  let waiting: { text: string; colour: ReturnType<typeof colourOf> }[] = [];
  try {
    for (let page = 0; ; page++) {
      if (waiting.length === 0 && next === lines.length) next = 0;
      while (waiting.length < height && next < lines.length) {
        const line = lines[next++] ?? '';
        waiting = waiting.concat(wrapTextWithAnsi(line, columns - 2).map((text) => ({ text, colour: colourOf(line) })));
      }
      const shown = waiting.splice(0, height);
      host.ctx.ui.setWidget(WIDGET, (_tui, theme) => ({
        render: (width) => shown.map(({ text, colour }) => truncateToWidth(` ${theme.fg(colour, text)}`, width)),
        invalidate: () => undefined,
      }));
      const hasMore = waiting.length > 0 || next < lines.length;
      const paging = hasMore ? [MORE] : page > 0 ? ['Back to the top of the diff'] : [];
      // Paging comes first, so that holding Enter never accepts.
      const answer = await host.ctx.ui.select(printable(title), [...paging, ...choices], { signal });
      if (answer === undefined || !paging.includes(answer)) return answer as Choice | undefined;
    }
  } finally {
    if (host.isLive) host.ctx.ui.setWidget(WIDGET, undefined);
  }
}

export function askForLine({ host }: Pi, title: string, signal: AbortSignal): Promise<string | undefined> {
  return host.ctx.ui.input(printable(title), undefined, { signal });
}

/** pi's editor turns tabs into spaces and trims what it returns. */
export function askToEdit({ host }: Pi, title: string, text: string): Promise<string | undefined> {
  return host.ctx.ui.editor(printable(title), printable(text));
}

/** Ends the run, as Esc does in pi's prompt. */
export function abortRun({ host }: Pi): void {
  host.ctx.abort();
}
