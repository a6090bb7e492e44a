import { isOtherProgramInTerminal } from '../../host/internals/screen';
import { TabTitle } from '../../host/internals/tab-title';
import { watchForPackage } from '../../host/packages/overlapping';
import type { Kit } from '../../kit';

const FRAMES = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MS = 80;
const MARKS = { waiting: '?', finished: '✓', failed: '✗', stopped: '' };

/** The tab title spins while pi works, and then says how the work ended until the next begins. */
export function addTabSpinner(kit: Kit): void {
  const { host, activity, runs, switches } = kit;
  // That package sets its own title.
  const supiExtrasIsLoaded = watchForPackage(kit, 'supi-extras');
  const title = new TabTitle(host);
  let timer: NodeJS.Timeout | undefined;
  let frame = 0;
  let underWay = false;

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
    // Our bytes could land inside another program's escape sequences.
    if (!isOtherProgramInTerminal(host)) title.setMark(FRAMES.charAt(frame++ % FRAMES.length));
  };
  const update = (): void => {
    if (!host.isLive || !isOn() || supiExtrasIsLoaded()) {
      reset();
      return;
    }
    const { current } = activity;
    if (current === 'working' || current === 'compacting') {
      underWay = true;
      timer ??= setInterval(() => host.safely(turn), FRAME_MS).unref();
    } else if (underWay) {
      underWay = current === 'waiting';
      rest(underWay ? MARKS.waiting : MARKS[runs.ending.ended]);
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
  host.onPi('session_shutdown', reset);
}
