import { catalog } from '../../../../common/src/protocol/catalog';
import type { Outcome } from '../../../../common/src/protocol/interaction';
import type { Switch } from '../../../../common/src/storage/switches';
import { notifyInTerminal } from '../../host/terminal/terminal';
import type { Kit } from '../../kit';
import type { PageRow } from '../../palette/page';

export function addSettings({ palette, host, switches }: Kit): void {
  const toRow = (option: Switch): PageRow => {
    const isOn = switches.isOn(option);
    const run = async (): Promise<Outcome> => {
      await switches.set(option.id, !isOn);
      return {};
    };
    return {
      id: option.id,
      label: `${option.label}: ${isOn ? 'on' : 'off'}`,
      description: option.description,
      actions: [{ id: 'toggle', title: isOn ? 'Turn off' : 'Turn on', role: 'primary', stays: true, run }],
    };
  };

  palette.addPage(
    {
      id: 'settings',
      title: 'Palette Settings',
      placeholder: 'Turn a setting on or off',
      load({ note }) {
        switches.reload();
        if (switches.problem) note(switches.problem);
        return switches.all.map(toRow);
      },
    },
    { order: 900, description: 'Switches for every pi of yours' },
  );
  palette.addAction(catalog.settings, () => ({ open: { page: 'settings' } }));

  let reported: string | undefined;
  const refresh = (): void => {
    switches.reload();
    const { problem } = switches;
    if (problem && problem !== reported) notifyInTerminal(host, { message: problem, level: 'warning' });
    reported = problem;
  };
  host.on('settled', () => {
    reported = undefined;
    refresh();
  });
  // Another pi, or the user, may change the file at any time.
  host.onPi('input', refresh);
  host.onPi('turn_start', refresh);
}
