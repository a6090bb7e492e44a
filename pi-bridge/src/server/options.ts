import type { InstanceRecord } from '../../../common/src/protocol/record';
import type { PiLocation, PiState } from '../../../common/src/protocol/state';
import type { Palette } from '../palette/palette';
import type { TerminalSurface } from './script-run';

export interface ServerOptions {
  palette: Palette;
  /** Undefined while pi is between sessions. */
  location: () => PiLocation | undefined;
  state: () => PiState;
  terminal: TerminalSurface;
  compatibility: Pick<InstanceRecord, 'piVersion' | 'lost'>;
}
