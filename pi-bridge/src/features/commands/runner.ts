import { messageOf } from '../../../../common/src/protocol/errors';
import type { Outcome } from '../../../../common/src/protocol/interaction';
import { seesCommandsEnd } from '../../host/internals/extensions';
import { Overwrites } from '../../host/internals/overwrites';
import type { Kit } from '../../kit';
import type { ActionContext } from '../../palette/action-context';
import type { Surface } from '../../palette/surface';

/** Code that has not failed by now counts as accepted. */
const ACCEPTED_AFTER_MS = 300;

export interface RunnerNeeds {
  drafts: { store: { read(): { text: string }[] } };
  mirroring: (surface: Surface, work: () => Promise<void>) => Promise<void>;
}

/** Runs other extensions' code, which may take any time, ask questions and overwrite pi's editor. */
export class Runner {
  private readonly overwrites: Overwrites;

  constructor(
    private readonly kit: Kit,
    private readonly needs: RunnerNeeds,
  ) {
    this.overwrites = new Overwrites(kit.host);
  }

  /** Resolves once `work` is done or accepted. A failure after that goes to the surface as a notification. */
  start(context: ActionContext, title: string, work: () => Promise<void>): Promise<Outcome> {
    const { surface } = context;
    const keep = async (text: string): Promise<void> => {
      if (this.isDraft(text)) return;
      surface.notify({ message: `${title} replaced what was typed. ${await context.keep([text])}`, level: 'info' });
    };
    if (!this.overwrites.canWatch) void context.keep([this.kit.editor.text]);
    return new Promise((resolve, reject) => {
      let accepted = false;
      const accept = (): void => {
        accepted = true;
        resolve(
          seesCommandsEnd(this.kit.host)
            ? {}
            : { message: `${title} was handed to pi, whose terminal shows how it went.` },
        );
      };
      const fail = (error: unknown): void => {
        const message = `${title} failed: ${messageOf(error)}`;
        if (accepted) surface.notify({ message, level: 'error' });
        else reject(new Error(message, { cause: error }));
      };
      setTimeout(accept, ACCEPTED_AFTER_MS).unref();
      this.overwrites
        .during(
          () => this.needs.mirroring(surface, work),
          (text) => void keep(text),
        )
        .then(accept, fail);
    });
  }

  /** The palette's own actions save the text before they replace it. */
  private isDraft(text: string): boolean {
    try {
      return this.needs.drafts.store.read().some((draft) => draft.text === text);
    } catch {
      return false;
    }
  }
}
