import * as v from 'valibot';
import { readJson, writeJson } from '../../../../common/src/storage/json-file';
import { paletteDir } from '../../../../common/src/storage/paths';
import { otherStartupRunner } from '../../host/internals/loaded-packages';
import { type OverlappingPackage, watchForPackage } from '../../host/packages/overlapping';
import { notifyInTerminal } from '../../host/terminal/terminal';
import type { Kit } from '../../kit';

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
  const overlap = (name: OverlappingPackage, effect: string): Overlap => ({
    name,
    effect,
    isLoaded: watchForPackage(kit, name),
  });
  const overlaps: Overlap[] = [
    overlap('pi-command-palette', 'keeps /palette and its key; ours is /pi-palette'),
    overlap('supi-extras', 'keeps its commands and keys, the stash, the tool choices, the title and the footer'),
    overlap('pi-inject', 'keeps /inject-status, /inject-restart and the inject socket'),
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
