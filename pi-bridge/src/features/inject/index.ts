import { watchForPackage } from '../../host/packages/overlapping';
import type { Kit } from '../../kit';

interface Servers {
  /** One line for each server. */
  status(): string;
  restart(): Promise<void>;
  socket: {
    /** `isOn` is asked before each attempt to take the socket. */
    open(isOn: () => boolean): void;
    close(): void;
  };
}

/** The controls of the servers that editors and scripts reach. */
export function addInject(kit: Kit, servers: Servers): void {
  const { palette, host, switches } = kit;
  const isOn = switches.add({
    id: 'injectSocket',
    label: 'Inject socket',
    description: 'Take messages and commands on ~/.pi/injector.sock. pi-inject works without it',
    byDefault: true,
    whenUnreadable: false,
    onChange: (on) => (on ? open() : servers.socket.close()),
  });
  const piInjectIsLoaded = watchForPackage(kit, 'pi-inject');
  const open = (): void => {
    servers.socket.open(() => {
      // The pi that just gave the socket up may have done so because the user switched it off there.
      switches.reload();
      return isOn() && !piInjectIsLoaded();
    });
  };
  host.on('settled', open);

  palette.addSlashCommand({
    name: 'inject-status',
    description: 'Show how editors and scripts reach this pi',
    run: () => ({ message: servers.status() }),
  });
  palette.addSlashCommand({
    name: 'inject-restart',
    description: 'Restart the servers for editors and scripts, and give this pi the inject socket',
    run: async () => {
      await servers.restart();
      return { message: `Restarted.\n${servers.status()}` };
    },
  });
}
