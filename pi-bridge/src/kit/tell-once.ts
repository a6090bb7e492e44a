import * as v from 'valibot';
import { readJson, writeJson } from '../../../common/src/storage/json-file';
import { paletteDir } from '../../../common/src/storage/paths';
import type { Host } from '../host/lifecycle/host';
import { notifyInTerminal } from '../host/terminal/terminal';

function toldBefore(file: string): string[] {
  try {
    return readJson(file, v.array(v.string())) ?? [];
  } catch {
    return [];
  }
}

/** Warns in pi's terminal of those `items` whose key `fileName` does not list yet, and adds them to it. */
export function tellOnce(host: Host, fileName: string, heading: string, items: { key: string; text: string }[]): void {
  const file = paletteDir(fileName);
  const told = items.length > 0 ? toldBefore(file) : [];
  const untold = items.filter(({ key }) => !told.includes(key));
  if (untold.length === 0) return;
  const message = [heading, ...untold.map(({ text }) => `- ${text}.`)].join('\n');
  notifyInTerminal(host, { message, level: 'warning' });
  try {
    writeJson(file, [...told, ...untold.map(({ key }) => key)], { durable: false });
  } catch {
    // The only cost is being told again.
  }
}
