import type { Outcome } from '../../../common/src/protocol/interaction';
import type { actOnPage, ParamsOf, runAction, searchPage } from '../../../common/src/protocol/methods';
import { DEFAULT_ROW_LIMIT, MAX_QUERY_LENGTH, type PageResult } from '../../../common/src/protocol/pages';
import type { PaletteApi } from '../../../common/src/protocol/palette-api';
import type { Palette } from './palette';
import type { Surface } from './surface';
import { View } from './view';

const MAX_OPEN_VIEWS = 32;
const MAX_TEXT_LENGTH = 10_000;

/** One surface's use of the palette: the pages it has open, and the actions it starts. */
export class PaletteConnection implements PaletteApi {
  private readonly views = new Map<string, View>();
  private readonly listeners = new Set<(view: string) => void>();

  constructor(
    private readonly palette: Palette,
    private readonly surface: Surface,
  ) {}

  async run(params: ParamsOf<typeof runAction>, surface = this.surface): Promise<Outcome> {
    const { action, args, view } = params;
    const outcome = await this.palette.start(surface, (context) => this.palette.call(action, args, context), params);
    if (view !== undefined) this.views.get(view)?.reload();
    return outcome;
  }

  async search(params: ParamsOf<typeof searchPage>): Promise<PageResult> {
    const { view: name, query = '', limit = DEFAULT_ROW_LIMIT, complete = false } = params;
    const [what, most] = this.palette.page(params.page).takesText
      ? ['This text', MAX_TEXT_LENGTH]
      : ['A search', MAX_QUERY_LENGTH];
    if (query.length > most) throw new Error(`${what} can be ${most} characters long at most.`);
    let view = this.views.get(name);
    if (!view) {
      if (this.views.size >= MAX_OPEN_VIEWS) throw new Error('Too many pages are open on this connection.');
      view = new View(this.palette, params, () => {
        for (const listener of this.listeners) listener(name);
      });
      this.views.set(name, view);
    }
    return view.search(query, limit, complete);
  }

  async act(
    { view: name, row, action: actionId, deadline }: ParamsOf<typeof actOnPage>,
    surface = this.surface,
  ): Promise<Outcome> {
    const view = this.views.get(name);
    if (!view) throw new Error('That page is no longer open.');
    const action = view.action(row, actionId);
    try {
      return await this.palette.start(surface, action.run, { sessionId: view.sessionId, deadline });
    } finally {
      if (action.stays && action.role !== 'preview' && this.views.has(name)) view.reload();
    }
  }

  close(name: string): void {
    this.views.get(name)?.close();
    this.views.delete(name);
  }

  onPageChanged(listener: (view: string) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  dispose(): void {
    for (const name of [...this.views.keys()]) this.close(name);
  }
}
