import { dotted, oneLine } from '../../../common/src/protocol/text';
import type { Host } from '../host/lifecycle/host';
import { setTaskStatus } from '../host/terminal/status';
import type { Run } from '../palette/page';
import type { Palette } from '../palette/palette';
import type { Surface } from '../palette/surface';

/** Work that was started in the terminal shows in pi's footer, and can be cancelled from the root page. */
export function trackTasks(host: Host, palette: Palette): Surface['showTask'] {
  const tasks = new Set<{ title: string; cancel: () => void }>();
  const update = (): void => {
    setTaskStatus(host, dotted(...[...tasks].map(({ title }) => `${title}…`)) || undefined);
  };
  host.on('settled', update);

  palette.rootEntries.push({
    order: 99,
    row() {
      const task = [...tasks].at(-1);
      if (!task) return undefined;
      const run: Run = () => {
        if (tasks.has(task)) task.cancel();
        return {};
      };
      const actions = [{ id: 'cancel', title: 'Cancel', role: 'primary', run } as const];
      return { id: 'cancelTask', label: 'Task: Cancel', description: task.title, actions };
    },
  });

  return (title, done, cancel) => {
    if (done.aborted) return;
    const task = { title: oneLine(title), cancel };
    tasks.add(task);
    update();
    done.addEventListener('abort', () => {
      tasks.delete(task);
      update();
    });
  };
}
