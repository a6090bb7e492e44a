import type { Outcome } from '../../../common/src/protocol/interaction';
import type { PageRef } from '../../../common/src/protocol/pages';
import type { PaletteApi } from '../../../common/src/protocol/palette-api';
import { copyToClipboard } from '../pi/agent';
import { DocumentScreen, type Underneath } from './document-screen';
import { PageScreen } from './page-screen';
import type { Screens } from './screens';

/** Shows what actions give back: pages, documents, copies and messages. */
export class Presenter {
  private page: PageScreen | undefined;

  constructor(
    private readonly screens: Screens,
    private readonly api: PaletteApi,
  ) {}

  readonly present = (outcome: Outcome): void => {
    try {
      if (outcome.open) this.open(outcome.open);
    } catch (error) {
      this.screens.fail(error);
    }
    this.report(outcome);
  };

  private open(ref: PageRef): void {
    this.screens.withdrawDetails();
    this.page?.withdraw();
    this.page = new PageScreen(this.screens, this.api, this.report);
    this.page.navigation.open(ref);
  }

  private readonly report = (outcome: Outcome, underneath?: Underneath): void => {
    this.show(outcome, underneath).catch(this.screens.fail);
  };

  private async show({ message, copy, document }: Outcome, underneath?: Underneath): Promise<void> {
    const { screens } = this;
    if (document) {
      screens.withdrawDetails();
      screens.show(new DocumentScreen(screens, document, () => this.report({ copy: document.text }), underneath));
    }
    if (copy !== undefined) await copyToClipboard(copy);
    const said = message ?? (copy === undefined ? undefined : 'Copied.');
    if (said) screens.tell({ message: said, level: 'info' });
  }
}
