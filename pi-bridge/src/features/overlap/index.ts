import { otherStartupRunner, type OverlappingPackage, watchForPackage } from '../../host/packages/overlapping';
import type { Kit } from '../../kit';
import { tellOnce } from '../../kit/tell-once';

interface Overlap {
  name: string;
  isLoaded: () => boolean;
  /** What the package goes on doing, in our place, for as long as it is installed. */
  effect: string;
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
    const heading = 'Pi Palette does the job of these packages too, so you can remove them. Until then:';
    const items = loaded.map(({ name, effect }) => ({ key: name, text: `${name} ${effect}` }));
    tellOnce(host, 'overlaps-told.json', heading, items);
  });
}
