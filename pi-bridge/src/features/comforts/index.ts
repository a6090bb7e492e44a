import { watchForSupiExtras } from '../../host/supi-extras';
import type { Kit } from '../kit';
import { addFooter } from './footer';
import { addGitEditor } from './git-editor';
import { addSpinner } from './spinner';

export function addComforts(kit: Kit): void {
  // That package draws its own title and footer.
  const supiExtrasIsLoaded = watchForSupiExtras(kit.host);
  addSpinner(kit, supiExtrasIsLoaded);
  addGitEditor(kit);
  addFooter(kit, supiExtrasIsLoaded);
}
