import type { Kit } from '../../kit';

const VARIABLES = ['GIT_EDITOR', 'GIT_SEQUENCE_EDITOR'];

/** Makes `true` git's editor. pi's own external editor goes by VISUAL and EDITOR, which stay as they are. */
export function addHeadlessGit({ host, switches }: Kit): void {
  const usersOwn = new Map<string, string | undefined>();
  const update = (): void => {
    if (isOn()) {
      for (const name of VARIABLES) {
        if (!usersOwn.has(name)) usersOwn.set(name, process.env[name]);
        process.env[name] = 'true';
      }
      return;
    }
    for (const [name, value] of usersOwn) {
      if (value === undefined) Reflect.deleteProperty(process.env, name);
      else process.env[name] = value;
    }
    usersOwn.clear();
  };
  const isOn = switches.add({
    id: 'headlessGit',
    label: 'Headless git',
    description: 'git never waits for an editor',
    byDefault: true,
    onChange: update,
  });
  // git can hang a scripted pi too.
  host.inEveryMode(update);
}
