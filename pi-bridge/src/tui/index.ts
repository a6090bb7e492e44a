import type { Outcome } from '../../../common/src/protocol/interaction';
import type { Pi } from '../host';
import { notifyInTerminal } from '../host/terminal/terminal';
import { PaletteConnection } from '../palette/connection';
import type { Palette } from '../palette/palette';
import type { Surface } from '../palette/surface';
import { addEntryPoints } from './entry-points';
import { Presenter } from './presenter';
import { ask } from './questions';
import { Screens } from './screens';
import { trackTasks } from './tasks';

/** pi's own terminal as a surface of the palette. */
export interface Terminal {
  surface: Surface;
  /** Shows an outcome there, opening the overlay if it names a page. Never throws. */
  present(outcome: Outcome): void;
}

export function addTerminal(pi: Pi, palette: Palette): Terminal {
  const screens = new Screens(pi);
  const keep = (text: string): void => {
    palette.environment
      .keep([text])
      .then(
        (kept) => surface.notify({ message: `The question closed before you had answered. ${kept}`, level: 'warning' }),
        screens.fail,
      );
  };
  const surface: Surface = {
    kind: 'terminal',
    ask: (question, signal) => ask(screens, question, { signal, keep }),
    notify: (notice) => notifyInTerminal(pi.host, notice),
    showTask: trackTasks(pi.host, palette),
  };
  const { present } = new Presenter(screens, new PaletteConnection(palette, surface));
  // Never awaited: pi takes no typed prompts until a command's handler returns.
  addEntryPoints(pi, palette, (run) => void palette.start(surface, run).then(present, screens.fail), present);
  return { surface, present };
}
