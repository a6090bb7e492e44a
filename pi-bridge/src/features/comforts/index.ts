import { watchForOriginal } from '../../host/originals';
import type { Kit } from '../kit';
import { addFooter } from './footer';
import { addGitEditor } from './git-editor';
import { addSpinner } from './spinner';

export function addComforts(kit: Kit): void {
  // That package draws its own title and footer.
  const supiExtrasIsLoaded = watchForOriginal(kit, 'supi-extras');
  addSpinner(kit, supiExtrasIsLoaded);
  addGitEditor(kit);
  addFooter(kit, supiExtrasIsLoaded);
}
