import type { Host } from './host';

/** pi must be idle, or it quits only after its run. What is in its editor is gone. */
export function quitPi(host: Host): void {
  host.ctx.shutdown();
}
