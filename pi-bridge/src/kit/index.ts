import type { Switches } from '../../../common/src/storage/switches';
import type { Pi } from '../host';
import type { ActionContext } from '../palette/action-context';
import type { Palette } from '../palette/palette';

/** What every feature is given. */
export interface Kit extends Pi {
  palette: Palette;
  switches: Switches;
  /** Run before each message goes to the model. One that throws keeps it from going. */
  beforeSending: ((context: ActionContext, text: string) => Promise<void>)[];
}
