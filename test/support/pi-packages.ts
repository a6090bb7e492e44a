import * as tui from '@earendil-works/pi-tui';
import { PI_PACKAGES } from '../../pi-bridge/src/pi/packages';

// Inside pi the loader supplies this. Unit tests of search and drawing get the real library too.
Object.assign(globalThis, { [PI_PACKAGES]: { tui } });
