import type { Channel } from '../../../../common/src/protocol/channel';
import { type WindowReport, windowReported } from '../../../../common/src/protocol/editor-window';
import type { Editors } from '../../palette/editors';

export type ServingWindow = WindowReport & { channel: Channel };

/** The attached windows that work with this pi. Every window on the machine attaches, whatever it has open. */
export class Windows {
  /** The one that had focus last comes last. */
  private reports: ServingWindow[] = [];

  constructor(editors: Editors, onChange: () => void) {
    editors.on('attached', (channel) => {
      channel.onNotification(windowReported, (report) => {
        this.note({ ...report, channel });
        onChange();
      });
    });
    editors.on('detached', (channel) => {
      this.reports = this.reports.filter((report) => report.channel !== channel);
      onChange();
    });
  }

  get current(): ServingWindow | undefined {
    return this.reports.findLast(({ serves }) => serves);
  }

  private note(report: ServingWindow): void {
    const at = this.reports.findIndex(({ channel }) => channel === report.channel);
    if (at >= 0) this.reports.splice(at, 1);
    this.reports.splice(report.focused ? this.reports.length : Math.max(at, 0), 0, report);
  }
}
