import type { Pi } from '../host';
import type { Palette } from '../palette/palette';
import type { Switches } from '../storage/switches';

/** What every feature is given. */
export interface Kit extends Pi {
  palette: Palette;
  switches: Switches;
}
