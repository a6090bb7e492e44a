import type { Pi } from '../host';
import type { ActionContext } from '../palette/action-context';
import type { Palette } from '../palette/palette';
import type { Switches } from '../storage/switches';

/** What every feature is given. */
export interface Kit extends Pi {
  palette: Palette;
  switches: Switches;
  /** Run before each message goes to the model. One that throws keeps it from going. */
  beforeSending: ((context: ActionContext, text: string) => Promise<void>)[];
}
