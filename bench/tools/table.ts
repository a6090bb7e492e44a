export interface Target {
  text: string;
  judge(ours: number, baseline: number, unit: string): { result: string; met: boolean };
}

export interface Comparison {
  work: string;
  ours: number;
  against: string;
  baseline: number;
  /** Milliseconds by default. */
  unit?: string;
  target: Target;
}

export const figure = (value: number): string =>
  value.toLocaleString('en-US', { maximumFractionDigits: Math.abs(value) < 100 ? 1 : 0 });

const signed = (value: number): string => `${value <= -0.05 ? '-' : '+'}${figure(Math.abs(value))}`;

export const timesFaster = (times: number): Target => ({
  text: `${times}x faster`,
  judge: (ours, baseline) => ({ result: `${figure(baseline / ours)}x faster`, met: baseline / ours >= times }),
});

export const withinTimes = (times: number): Target => ({
  text: `within ${times}x`,
  judge: (ours, baseline) => ({ result: `${(ours / baseline).toFixed(2)}x`, met: ours / baseline <= times }),
});

export const withinPercent = (percent: number): Target => ({
  text: `within ${percent} %`,
  judge(ours, baseline) {
    const extra = (ours / baseline - 1) * 100;
    return { result: `${signed(extra)} %`, met: extra <= percent };
  },
});

export const within = (margin: number, text: string): Target => ({
  text,
  judge: (ours, baseline, unit) => ({ result: `${signed(ours - baseline)} ${unit}`, met: ours - baseline <= margin }),
});

export function markdown(head: string[], rows: string[][]): string {
  const widths = head.map((title, column) => Math.max(3, title.length, ...rows.map((row) => row[column].length)));
  const line = (cells: string[]): string => `| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |`;
  return [head, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n');
}

export function comparisonTable(comparisons: Comparison[]): string {
  const rows = comparisons.map(({ work, ours, against, baseline, unit = 'ms', target }) => {
    const { result, met } = target.judge(ours, baseline, unit);
    const figures = [`${figure(ours)} ${unit}`, `${against}: ${figure(baseline)} ${unit}`];
    return [work, ...figures, result, target.text, met ? 'yes' : '**no**'];
  });
  return markdown(['Work', 'Pi Palette', 'Baseline', 'Result', 'Target', 'Met'], rows);
}
