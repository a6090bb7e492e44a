import type { Outcome } from './interaction';
import type { actOnPage, ParamsOf, runAction, searchPage } from './methods';
import type { PageResult } from './pages';

/** The palette as a surface sees it, whether across a socket or inside pi. */
export interface PaletteApi {
  run(params: ParamsOf<typeof runAction>): Promise<Outcome>;
  search(params: ParamsOf<typeof searchPage>): Promise<PageResult>;
  act(params: ParamsOf<typeof actOnPage>): Promise<Outcome>;
  close(view: string): void;
  /** Returns a function that stops listening. */
  onPageChanged(listener: (view: string) => void): () => void;
}
