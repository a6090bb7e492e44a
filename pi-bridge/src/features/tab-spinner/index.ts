import { TabTitle } from '../../host/internals/tab-title';
import { watchForPackage } from '../../host/packages/overlapping';
import type { Kit } from '../../kit';

const FRAMES = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MS = 80;
const MARKS = { waiting: '?', done: '✓', failed: '✗', stopped: '' };

/** The tab title spins while pi works, and then says how the work ended until the next begins. */
export function addTabSpinner(kit: Kit): void {
  const { host, activity, switches } = kit;
  // That package sets its own title.
  const supiExtrasIsLoaded = watchForPackage(kit, 'supi-extras');
  const title = new TabTitle(host);
  let timer: NodeJS.Timeout | undefined;
  let frame = 0;
  let underWay = false;
  let ending = MARKS.done;

  const rest = (mark: string): void => {
    clearInterval(timer);
    timer = undefined;
    title.setMark(mark);
  };
  const reset = (): void => {
    underWay = false;
    rest('');
  };
  const turn = (): void => {
    if (!title.terminalIsLent) title.setMark(FRAMES.charAt(frame++ % FRAMES.length));
    // 0.73 turns idle some time after its last event.
    if (host.isLive && activity.current === 'idle') host.changed();
  };
  const update = (): void => {
    if (!host.isLive || !isOn() || supiExtrasIsLoaded()) {
      reset();
      return;
    }
    const { current } = activity;
    if (current === 'working' || current === 'compacting') {
      underWay = true;
      timer ??= setInterval(() => {
        try {
          turn();
        } catch {
          // pi is leaving its session, which stops the timer.
        }
      }, FRAME_MS).unref();
    } else if (underWay) {
      underWay = current === 'waiting';
      rest(underWay ? MARKS.waiting : ending);
    }
  };
  const isOn = switches.add({
    id: 'tabSpinner',
    label: 'Tab title spinner',
    description: 'The title spins while pi works, and shows ✓ when it is done',
    byDefault: true,
    onChange: update,
  });

  host.on('change', update);
  host.on('session', (event) => {
    if (event.type === 'message_end' && event.message.role === 'assistant') {
      const { stopReason } = event.message;
      ending = stopReason === 'aborted' ? MARKS.stopped : stopReason === 'error' ? MARKS.failed : MARKS.done;
    } else if (event.type === 'compaction_end') {
      ending = event.aborted ? MARKS.stopped : event.errorMessage ? MARKS.failed : MARKS.done;
    }
  });
  host.onPi('session_shutdown', reset);
}
