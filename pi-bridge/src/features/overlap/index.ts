import * as v from 'valibot';
import { otherStartupRunner } from '../../host/loaded-packages';
import { type Original, watchForOriginal } from '../../host/originals';
import { notifyInTerminal } from '../../host/terminal';
import { readJson, writeJson } from '../../storage/json-file';
import { paletteDir } from '../../storage/paths';
import type { Kit } from '../kit';

interface Overlap {
  name: string;
  isLoaded: () => boolean;
  /** What the package goes on doing, in our place, for as long as it is installed. */
  effect: string;
}

function toldBefore(file: string): string[] {
  try {
    return readJson(file, v.array(v.string())) ?? [];
  } catch {
    return [];
  }
}

/** Tells the user, once for each, of installed packages whose work we also do. */
export function addOverlapNotice(kit: Kit): void {
  const { host } = kit;
  const original = (name: Original, effect: string): Overlap => ({
    name,
    effect,
    isLoaded: watchForOriginal(kit, name),
  });
  const overlaps: Overlap[] = [
    original('pi-command-palette', 'keeps /palette and its key; ours is /pi-palette'),
    original('supi-extras', 'keeps its commands and keys, the stash, the tool choices, the title and the footer'),
    original('pi-inject', 'keeps /inject-status, /inject-restart and the inject socket'),
    { name: 'pi-startup-commands', effect: 'runs the startup commands', isLoaded: () => otherStartupRunner(host) },
  ];

  host.on('settled', (reason) => {
    if (reason !== 'startup' && reason !== 'reload') return;
    const loaded = overlaps.filter(({ isLoaded }) => isLoaded());
    const file = paletteDir('overlaps-told.json');
    const told = loaded.length > 0 ? toldBefore(file) : [];
    const untold = loaded.filter(({ name }) => !told.includes(name));
    if (untold.length === 0) return;
    const lines = untold.map(({ name, effect }) => `- ${name} ${effect}.`);
    const heading = 'Pi Palette does the job of these packages too, so you can remove them. Until then:';
    notifyInTerminal(host, { message: [heading, ...lines].join('\n'), level: 'warning' });
    try {
      writeJson(file, [...told, ...untold.map(({ name }) => name)], { durable: false });
    } catch {
      // The only cost is being told again.
    }
  });
}
