import type { Theme } from '@earendil-works/pi-coding-agent';
import { stripVTControlCharacters } from 'node:util';
import type { Notice } from '../../../common/src/protocol/interaction';
import { oneLine } from '../../../common/src/protocol/text';
import { truncateToWidth, visibleWidth, wrapTextWithAnsi } from '../pi/tui';

/** The columns that the border and its padding take. */
export const FRAME_WIDTH = 4;
/** Below this height, every line that can go to the body does. */
const ROOMY_HEIGHT = 14;
const NOTICE_COLOURS = { info: 'muted', warning: 'warning', error: 'error' } as const;

export interface Canvas {
  theme: Theme;
  /** Inside the frame. */
  width: number;
  focused: boolean;
}

export interface Hint {
  key: string;
  title: string;
  /** Stays when there is no room for all. */
  essential?: boolean;
}

/** What a screen puts in the frame. */
export interface Panel {
  breadcrumb: string[];
  field?: string;
  body: (room: number) => string[];
  /** For the top right corner. Read after `body`. */
  position?: () => string;
  notices?: Notice[];
  hints: Hint[];
}

/** Cuts unstyled text. pi's own cut ends in a reset, which would end the highlight of a row. */
export function clip(text: string, width: number): string {
  return stripVTControlCharacters(truncateToWidth(text, Math.max(0, width), '…'));
}

export function pad(line: string, width: number): string {
  const spare = width - visibleWidth(line);
  return spare < 0 ? truncateToWidth(line, width, '', true) : line + ' '.repeat(spare);
}

function hintLines(hints: Hint[], canvas: Canvas, limit: number): string[] {
  const { theme, width } = canvas;
  const lines: string[] = [];
  for (const { key, title } of hints) {
    const hint = `${theme.fg('accent', key)} ${theme.fg('muted', oneLine(title, 30))}`;
    const last = lines.at(-1);
    if (last && visibleWidth(`${last}  ${hint}`) <= width) lines[lines.length - 1] = `${last}  ${hint}`;
    else lines.push(hint);
  }
  const spare = hints.findLastIndex(({ essential }) => !essential);
  if (lines.length <= limit || spare === -1) return lines.slice(0, limit);
  return hintLines(hints.toSpliced(spare, 1), canvas, limit);
}

function noticeLines({ message, level }: Notice, { theme, width }: Canvas, limit: number): string[] {
  const lines = wrapTextWithAnsi(oneLine(message, 400), width);
  const kept = [...lines.slice(0, limit - 1), clip(lines.slice(limit - 1).join(' '), width)];
  return kept.filter(Boolean).map((line) => theme.fg(NOTICE_COLOURS[level], line));
}

/** The page itself matters most, so the way to it is what gets cut. */
function heading(breadcrumb: string[], theme: Theme, width: number): string {
  const page = clip(breadcrumb.at(-1) ?? '', width);
  const way = breadcrumb.slice(0, -1).map((title) => `${title} › `);
  const lead = [way.join(''), '… › '].find((text) => visibleWidth(text + page) <= width) ?? '';
  return theme.fg('muted', lead) + theme.bold(theme.fg('accent', page));
}

export function drawPanel(panel: Panel, canvas: Canvas, height: number): string[] {
  const { theme, width } = canvas;
  const border = (text: string): string => theme.fg('border', text);
  const rule = (left: string, right: string): string => border(left + '─'.repeat(width + 2) + right);
  const framed = (lines: string[]): string[] =>
    lines.map((line) => `${border('│')} ${pad(line, width)} ${border('│')}`);

  const roomy = height >= ROOMY_HEIGHT;
  const divider = roomy ? [rule('├', '┤')] : [];
  const field = panel.field === undefined ? [] : framed([panel.field]);
  const notices = framed((panel.notices ?? []).flatMap((notice) => noticeLines(notice, canvas, roomy ? 4 : 2)));
  const foot = [...divider, ...framed(hintLines(panel.hints, canvas, roomy ? 2 : 1)), rule('╰', '╯')];
  const underField = field.length > 0 ? divider : [];
  const room = height - 1 - field.length - underField.length - notices.length - foot.length;
  const middle = [...framed(panel.body(Math.max(1, room))), ...notices];

  const position = panel.position?.();
  const corner = position ? ` ${theme.fg('muted', position)} ` : '';
  const title = ` ${heading(panel.breadcrumb, theme, width - 2 - visibleWidth(corner))} `;
  const gap = '─'.repeat(Math.max(0, width - visibleWidth(title + corner)));
  const top = border('╭─') + title + border(gap) + corner + border('─╮');
  return [top, ...field, ...(middle.length > 0 ? underField : []), ...middle, ...foot];
}
