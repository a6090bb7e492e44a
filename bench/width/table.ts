import { Sandbox } from '../../test/support';
import { figure, markdown } from '../tools/table';
import { cli, type Note, terminal, vscode } from './surfaces';
import { buildWorld, type Size, USUAL, type World } from './world';

/** The CLI is last, because it leaves the conversation. */
export const SURFACES: Record<string, (world: World, note: Note) => Promise<void>> = { vscode, terminal, cli };

const TITLES: Record<string, string> = { vscode: 'VS Code', terminal: 'Terminal', cli: 'CLI' };
const UNITS: Partial<Record<Size, string>> = { stash: 'entries', kilobytes: 'kB' };
const SCALES = [1, 10];

export async function widthTable(surfaces: string[], seed: number): Promise<string> {
  const rows = new Map<string, { size: Size; times: Record<string, number[]> }>();
  for (const scale of SCALES) {
    const sandbox = await Sandbox.create({ settings: { compaction: { enabled: false } } });
    try {
      const world = await buildWorld(sandbox, seed, scale);
      for (const surface of surfaces) {
        console.error(`Measuring ${surface} at ${scale}x`);
        await SURFACES[surface](world, (work, size, ms) => {
          console.error(`  ${work}: ${figure(ms)} ms`);
          const row = rows.get(work) ?? { size, times: {} };
          (row.times[surface] ??= []).push(ms);
          rows.set(work, row);
        });
      }
    } finally {
      await sandbox.dispose();
    }
  }
  const pair = (values: number[]): string => values.map((value) => figure(Math.round(value))).join(' → ');
  return markdown(
    ['Work', 'Size', ...surfaces.map((surface) => `${TITLES[surface]}, ms`)],
    [...rows].map(([work, { size, times }]) => [
      work,
      `${pair(SCALES.map((scale) => USUAL[size] * scale))} ${UNITS[size] ?? size}`,
      ...surfaces.map((surface) => pair(times[surface] ?? [])),
    ]),
  );
}
