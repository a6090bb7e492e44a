import { asBinary } from './bun.mjs';
import { besidePackages } from './packages.mjs';
import { installPi, OLD_PACKAGE, onNode } from './pi.mjs';
import { underWine } from './wine.mjs';

/** Each installs what it needs, and gives the `Target` of test/compat/target.ts. */
export const TARGETS = {
  'pi-0.73.1': () => onNode(installPi('0.73.1', OLD_PACKAGE)),
  'pi-0.79.10': () => onNode(installPi('0.79.10')),
  'pi-0.84.4': () => onNode(installPi('0.84.4')),
  'pi-1.0.3': () => onNode(installPi('1.0.3')),
  'pi-1.9.1': () => onNode(installPi('1.9.1')),
  'pi-newest': () => onNode(installPi()),
  'bun-1.3.14': () => asBinary(installPi(), '1.3.14'),
  'bun-newest': () => asBinary(installPi()),
  wine: () => underWine(installPi()),
  packages: () => besidePackages(installPi()),
};
