import { setTimeout as pause } from 'node:timers/promises';
import { queryFor } from '../data/project';
import { RARE_WORD } from '../data/sessions';
import { timeCli } from '../tools/cli';
import { medianOf } from '../tools/measure';
import { TimedOverlay } from '../tools/overlay';
import { keystrokes, topLabels } from '../tools/typing';
import { openingPages, TimedWindow } from '../tools/window';
import type { Size, World } from './world';

/** Takes the median time of one piece of work, which grows with `size`. */
export type Note = (work: string, size: Size, ms: number) => void;

const PAGES: Record<string, Size> = {
  root: 'sessions',
  sessions: 'sessions',
  allSessions: 'sessions',
  models: 'models',
  drafts: 'drafts',
  stash: 'stash',
  commands: 'commands',
  skills: 'skills',
  capabilities: 'skills',
  tree: 'messages',
  fork: 'messages',
  sessionInfo: 'messages',
  runs: 'files',
  changes: 'files',
};
const SEARCHED = ['root', 'sessions', 'models', 'drafts', 'tree'];
const ROUNDS = 5;
const TYPED_WORDS = 2;

const opening = (page: string): string => `Open \`${page}\``;
const typing = (page: string): string => `Search \`${page}\``;
const SEND = 'Send a selection or piped text';
const RESTORE = 'Restore a draft';
const LIST_PIS = 'List the running pis';

export async function vscode({ seed, sandbox, pi, client }: World, note: Note): Promise<void> {
  const commands = ['sendSelection', 'review', 'selectTarget', 'restoreDraft'];
  const window = await TimedWindow.open(sandbox, {
    ...openingPages(Object.keys(PAGES)),
    ...Object.fromEntries(commands.map((name) => [name, { command: `piPalette.${name}` }])),
  });
  const { editor } = window;
  for (const [page, size] of Object.entries(PAGES)) {
    const labels = topLabels((await client.page(page)).rows);
    note(opening(page), size, await medianOf(ROUNDS, () => window.timeOpening(page, labels)));
    if (!SEARCHED.includes(page)) continue;
    const type = async (round: number) =>
      window.timeTyping(page, labels, await keystrokes(client, page, queryFor(seed, round)));
    note(typing(page), size, await medianOf(TYPED_WORDS, type));
  }
  note(LIST_PIS, 'pis', await medianOf(ROUNDS, () => window.timeOpening('selectTarget', ['~/'])));

  const [firstWord] = (await client.page('drafts')).labels[0].split(' ');
  const restore = () =>
    window
      .timeUntilPiShows('restoreDraft', pi, firstWord)
      .finally(() => client.run('saveDraft').then(() => pause(200)));
  note(RESTORE, 'drafts', await medianOf(ROUNDS, restore));

  // Only once: VS Code keeps a closed diff's elements, which would end a second timing at once.
  note("Review a run's diff, first time", 'files', await window.timeCommand('review', '.multiDiffEntry .view-line'));
  await editor.command('View: Close All Editors');

  await editor.openFile('selection.txt');
  await editor.press('Control+a');
  const send = async () => {
    await pause(500);
    return window.timeUntilPiShows('sendSelection', pi, 'selection\\.txt').finally(() => pi.terminal.keys('C-u'));
  };
  note(SEND, 'kilobytes', await medianOf(ROUNDS, send));
  await editor.stop();
}

export async function terminal({ seed, pi, client }: World, note: Note): Promise<void> {
  for (const [page, size] of Object.entries(PAGES)) {
    const overlay = await TimedOverlay.of(pi, client, page);
    if (!overlay) continue;
    note(opening(page), size, await medianOf(ROUNDS, () => overlay.timeOpening()));
    if (!SEARCHED.includes(page)) continue;
    const type = async (round: number) => overlay.timeTyping(await keystrokes(client, page, queryFor(seed, round)));
    note(typing(page), size, await medianOf(TYPED_WORDS, type));
  }
}

export async function cli({ seed, sandbox, client, selection }: World, note: Note): Promise<void> {
  const time = (...args: string[]) => medianOf(ROUNDS, () => timeCli(sandbox, args));
  /** `undo` puts things back after each round, and is not timed. */
  const timeUndone = (args: string[], undo: () => Promise<unknown>, input?: string) =>
    medianOf(3, () => timeCli(sandbox, args, input).finally(undo));
  const pick = async (page: string) => ['--page', page, '--pick', (await client.page(page)).rows[0].id];

  for (const [page, size] of Object.entries(PAGES)) {
    note(opening(page), size, await time('--page', page));
    if (SEARCHED.includes(page)) note(typing(page), size, await time('--page', page, '--query', queryFor(seed, 0)));
  }
  note('Search all conversation text', 'sessions', await time('--page', 'sessions', '--query', RARE_WORD));
  note(LIST_PIS, 'pis', await time('--list'));
  note('Ping', 'pis', await time('--ping'));
  note('Switch the model', 'models', await time('/model mock/m1'));
  const restore = async () => timeCli(sandbox, await pick('drafts')).finally(() => client.run('saveDraft'));
  note(RESTORE, 'drafts', await medianOf(ROUNDS, restore));
  const revert = [...(await pick('runs')), '--action', 'revert', '--yes'];
  note('Revert a run', 'files', await timeUndone(revert, () => client.run('undoRevert')));
  note('Export the session', 'messages', await time('--yes', '/export ~/export.html'));
  const leave = () => client.run('newSession', { whenBusy: 'stop' });
  await leave();
  note(SEND, 'kilobytes', await timeUndone(['-'], leave, selection));
}
