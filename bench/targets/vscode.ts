import { setTimeout as pause } from 'node:timers/promises';
import { Client, type Editor, type Sandbox, until } from '../../test/support';
import { addSessions, Furnisher, queryFor } from '../data/project';
import { interleave, median } from '../tools/measure';
import { ProbedPi } from '../tools/probed-pi';
import { type Comparison, timesFaster, within, withinTimes } from '../tools/table';
import { keystrokes, topLabels } from '../tools/typing';
import { openingPages, TimedWindow } from '../tools/window';

const PAGES = ['root', 'sessions', 'models', 'thinking', 'drafts', 'stash', 'commands', 'skills', 'settings'];
const SELECTION = 'export const selected = true;';

/** As VS Code reports it under Show Running Extensions: loading the code, and the call to `activate`. */
async function activationTimes(editor: Editor): Promise<{ ours: number; baseline: number }> {
  const read = (name: string): Promise<string> => {
    const row = editor.page.locator('.runtime-extensions-editor .monaco-list-row', { hasText: name });
    return until(async () => /(\d+)ms/.exec(await row.locator('.activation-time').innerText())?.[1], `${name}'s time`);
  };
  const samples: number[][] = [];
  while (samples.length < 5) {
    await editor.reload();
    await editor.command('Developer: Show Running Extensions');
    samples.push([await read('Pi Palette'), await read('Bare')].map(Number));
    await editor.command('View: Close All Editors');
  }
  return { ours: median(samples.map(([ours]) => ours)), baseline: median(samples.map(([, bare]) => bare)) };
}

async function sendSelection(sandbox: Sandbox, window: TimedWindow, pi: ProbedPi): Promise<Comparison> {
  await window.editor.openFile('app.txt');
  await window.editor.press('Control+a');
  const times = await interleave(11, {
    async ours() {
      pi.terminal.keys('C-u');
      await pause(300);
      return window.timeUntilPiShows('send', pi, 'app\\.txt');
    },
    async baseline() {
      const started = await ProbedPi.start(sandbox, { bridge: false, args: ['--no-session', SELECTION] });
      return (await started.shown(SELECTION).finally(() => started.terminal.stop())).sinceStart;
    },
  });
  const work = "Send selection, from the key to pi's screen";
  return { work, ...times, against: 'A new pi with the text', target: timesFaster(10) };
}

export async function vscode(sandbox: Sandbox, seed: number): Promise<Comparison[]> {
  const furnisher = new Furnisher(sandbox, seed);
  addSessions(sandbox, seed, 1000, 30);
  furnisher.models(300);
  furnisher.stash(100);
  furnisher.skills(20);
  sandbox.write('app.txt', SELECTION);
  const pi = await ProbedPi.start(sandbox);
  const client = await Client.connect(sandbox, pi.terminal);
  furnisher.drafts(client.state.sessionId, 100);

  const fixed = (await client.page('sessions')).rows;
  const rows = fixed.map(({ label, description }) => ({ label, description }));
  const window = await TimedWindow.open(sandbox, {
    ...openingPages(PAGES),
    bare: { command: 'bare.pick', args: { rows } },
    send: { command: 'piPalette.sendSelection' },
  });
  const against = 'A bare quick pick of 200 rows';

  const openers = PAGES.map((page) => {
    let labels: string[] | undefined;
    return [page, async () => window.timeOpening(page, (labels ??= topLabels((await client.page(page)).rows)))];
  });
  const { bare, ...pages } = await interleave<string>(9, {
    ...Object.fromEntries(openers),
    bare: () => window.timeOpening('bare', topLabels(fixed)),
  });
  const [slowest, slowestMs] = Object.entries(pages).reduce((a, b) => (b[1] > a[1] ? b : a));
  const opening = { against, baseline: bare, target: withinTimes(1.5) };
  const sending = await sendSelection(sandbox, window, pi);

  addSessions(sandbox, seed + 1, 9000, 90);
  const first = topLabels((await client.page('sessions')).rows);
  const typing = await interleave(7, {
    ours: async (round) =>
      window.timeTyping('sessions', first, await keystrokes(client, 'sessions', queryFor(seed, round))),
    async baseline(round) {
      await window.timeCommand('bare', topLabels(fixed));
      const samples: number[] = [];
      for (const key of queryFor(seed, round)) samples.push(await window.timeKey(key));
      await window.editor.quickPick.close();
      return samples;
    },
  });

  return [
    sending,
    {
      work: `Opening a page in VS Code, median of ${PAGES.length} pages`,
      ours: median(Object.values(pages)),
      ...opening,
    },
    { work: `Opening the slowest of them, \`${slowest}\``, ours: slowestMs, ...opening },
    { work: 'A keystroke in VS Code, over 10,000 rows', ...typing, against, target: withinTimes(1.5) },
    {
      work: 'Extension activation',
      ...(await activationTimes(window.editor)),
      against: 'An empty extension',
      target: within(20, 'within 20 ms'),
    },
  ];
}
