import type { Channel } from '../../../common/src/protocol/channel';
import type { Answer, Notice, Question } from '../../../common/src/protocol/interaction';
import { askUser, notifyUser, showTask } from '../../../common/src/protocol/methods';
import type { Surface } from '../palette/surface';

/** An editor across the socket. Reports that outlive its connection go to `fallback`. */
export class RemoteSurface implements Surface {
  readonly kind = 'editor';

  constructor(
    readonly channel: Channel,
    private readonly fallback: (notice: Notice) => void,
  ) {}

  async ask(question: Question, signal?: AbortSignal): Promise<Answer> {
    try {
      return await this.channel.request(askUser, question, signal);
    } catch (error) {
      if (this.channel.closed.aborted) return null;
      throw error;
    }
  }

  notify(notice: Notice): void {
    if (this.channel.closed.aborted) this.fallback(notice);
    else this.channel.notify(notifyUser, notice);
  }

  showTask(title: string, done: AbortSignal, cancel: () => void): void {
    this.channel.request(showTask, { title }, done).then(
      (stop) => {
        if (stop) cancel();
      },
      () => undefined,
    );
  }
}
