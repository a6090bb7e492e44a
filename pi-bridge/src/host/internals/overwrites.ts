import type { Host } from '../lifecycle/host';
import { repaint } from '../terminal/terminal';
import { seesCommandsEnd } from './extensions';
import { wrapMethod } from './wrap-method';

/**
 * Notices prompt text being overwritten while other extensions' code runs. Comparing the editor before and
 * after would miss what is typed meanwhile, and mistake a submitted prompt for a lost one.
 */
export class Overwrites {
  private readonly listeners: ((lost: string) => void)[] = [];
  private unwrap: (() => void) | undefined;

  constructor(private readonly host: Host) {}

  get canWatch(): boolean {
    return this.host.internals.get('overwrites') !== undefined && seesCommandsEnd(this.host);
  }

  /** Of several calls that overlap, the latest hears. `onLost` must not throw. */
  async during(work: () => Promise<void>, onLost: (lost: string) => void): Promise<void> {
    const editors = this.host.internals.get('overwrites')?.classes.CustomEditor.prototype ?? {};
    if (this.listeners.length === 0) this.unwrap = wrapMethod(editors, 'setText', this.compare);
    this.listeners.push(onLost);
    try {
      await work();
    } finally {
      this.listeners.splice(this.listeners.indexOf(onLost), 1);
      if (this.listeners.length === 0) this.unwrap?.();
      // 0.73 leaves that to the key that ran the command, and here there was none.
      repaint(this.host);
    }
  }

  private readonly compare = (setText: () => unknown): unknown => {
    if (!this.host.isLive) return setText();
    const { ui } = this.host.ctx;
    const before = ui.getEditorText();
    const result = setText();
    if (!ui.getEditorText().includes(before.trim())) this.listeners.at(-1)?.(before);
    return result;
  };
}
