import { visibleWidth } from '@mariozechner/pi-tui';
import * as fc from 'fast-check';
import assert from 'node:assert/strict';
import { drawPanel } from '../../pi-bridge/src/tui/panel';
import { RowList } from '../../pi-bridge/src/tui/row-list';
import { chooseShortcuts } from '../../pi-bridge/src/tui/shortcut';
import { TextWindow } from '../../pi-bridge/src/tui/text-window';

const same = (...args: string[]) => args.at(-1);
const theme: any = { fg: same, bg: same, bold: same };
const options = { seed: 1, numRuns: 100 };
const text = fc.string({ unit: fc.constantFrom('a', 'W', ' ', '(', '語', '🙂', 'é'), maxLength: 60, size: 'max' });
const maybe = <T>(value: fc.Arbitrary<T>) => fc.option(value, { nil: undefined });

describe("the overlay's layout", () => {
  it('fills its width exactly, keeps to its height and shows the active row', async () => {
    const row = fc.record({
      label: text,
      description: maybe(text),
      detail: maybe(text),
      group: maybe(fc.constantFrom('One', 'Two')),
      current: fc.boolean(),
      opens: maybe(fc.constant({ page: 'next' })),
    });
    const rows = fc.array(row, { minLength: 1, maxLength: 30, size: 'max' });
    const size = fc.record({ width: fc.integer({ min: 20, max: 92 }), height: fc.integer({ min: 8, max: 30 }) });
    const property = fc.property(rows, size, text, fc.nat(), (rows, { width, height }, words, active) => {
      const canvas = { theme, width, focused: true };
      const body = (room: number) => new RowList().draw(rows, active % rows.length, words, canvas, room);
      const notices = [{ message: words, level: 'info' } as const];
      const hints = [{ key: 'enter', title: words }];
      const lines = drawPanel({ breadcrumb: [words, words], field: words, body, notices, hints }, canvas, height);
      assert.deepEqual(new Set(lines.map(visibleWidth)), new Set([width + 4]));
      assert.ok(lines.length <= height);
      assert.equal(lines.filter((line) => line.startsWith('│ →')).length, 1);
    });
    await fc.assert(property, options);
  });

  it('scrolls past every character of a text, once', async () => {
    const lines = fc.array(fc.oneof(text, fc.constant(`a${'🙂'.repeat(1010)}`)), { maxLength: 4 });
    const property = fc.property(lines, fc.integer({ min: 1, max: 9 }), (lines, room) => {
      const window = new TextWindow(lines.join('\r\n'));
      const seen = window.draw(36, room);
      while (!['', 'End'].includes(window.position)) {
        window.scroll(1);
        seen.push(window.draw(36, room).at(-1)!);
      }
      assert.ok(seen.every((line) => line.isWellFormed()));
      assert.equal(seen.join('').replaceAll(' ', ''), lines.join('').replaceAll(' ', ''));
    });
    await fc.assert(property, { ...options, numRuns: 30 });
  });
});

describe("the palette's shortcut", () => {
  it('comes from the variable, then the setting, then the default', () => {
    assert.deepEqual(chooseShortcuts(' Shift+Ctrl+K ', { shortcut: 'f2' }), { keys: ['shift+ctrl+k'] });
    assert.deepEqual(chooseShortcuts('', { shortcut: 'f2' }), { keys: ['f2'] });
    assert.deepEqual(chooseShortcuts(undefined, {}), { keys: ['ctrl+shift+p', 'ctrl+alt+p'] });
  });

  it('falls back, with a warning, from what is no key or is needed for typing', () => {
    const blocks = ['p', 'shift+p', 'space', 'cmd+p', 'ctrl+', 'ctrl+k p', '', 7].map((shortcut) => ({ shortcut }));
    for (const block of [...blocks, 'ctrl+k']) {
      const { keys, problem } = chooseShortcuts(undefined, block);
      assert.deepEqual(keys, ['ctrl+shift+p', 'ctrl+alt+p']);
      assert.match(problem!, /^commandPalette\.shortcut: /);
    }
    assert.match(chooseShortcuts('nope', { shortcut: 'f2' }).problem!, /^PI_COMMAND_PALETTE_KEY: "nope"/);
  });
});
