import type { Pi } from '../host';
import { notifyInTerminal } from '../host/terminal';
import type { Run } from '../palette/page';
import type { Palette } from '../palette/palette';
import type { Surface } from '../palette/surface';
import { messageOf } from '../protocol/errors';
import type { Outcome } from '../protocol/interaction';

/** pi's own terminal as a surface of the palette. */
export interface Terminal {
  surface: Surface;
  /** Shows an outcome there, opening the overlay if it names a page. Never throws. */
  present(outcome: Outcome): void;
}

export function addTerminal({ host, commands }: Pi, palette: Palette): Terminal {
  const surface: Surface = {
    kind: 'terminal',
    async ask(question, signal) {
      const { ui } = host.ctx;
      if (question.kind === 'confirm')
        return (await ui.confirm(question.title, question.detail, { signal })) ? 'yes' : null;
      if (question.kind !== 'select') return (await ui.editor(question.title, question.value)) ?? null;
      const labels = question.choices.map(({ label }) => label);
      const picked = await ui.select(question.title, labels, { signal });
      return question.choices.find(({ label }) => label === picked)?.id ?? null;
    },
    notify: (notice) => notifyInTerminal(host, notice),
    showTask: (message) => notifyInTerminal(host, { message, level: 'info' }),
  };
  const present = ({ message }: Outcome): void => {
    if (message) surface.notify({ message, level: 'info' });
  };
  // Never awaited: pi takes no typed prompts until a command's handler returns.
  const start = (run: Run): void => {
    palette
      .start(surface, run)
      .then(present, (error: unknown) => surface.notify({ message: messageOf(error), level: 'error' }));
  };

  host.onPi('session_start', () => {
    for (const { name, description, complete, run } of palette.slashCommands.values()) {
      if (description)
        commands.register({ name, description, complete }, (args) => start((context) => run(args, context)));
    }
    for (const { key, description, run } of palette.shortcuts)
      commands.registerShortcut(key, description, () => start(run));
  });
  return { surface, present };
}
