import { catalog } from '../../../../common/src/protocol/catalog';
import type { Outcome } from '../../../../common/src/protocol/interaction';
import type { Kit } from '../../kit';
import type { ActionContext } from '../../palette/action-context';
import { applyProfile, assertInCharge } from './controls';
import { profilesPage } from './profiles-page';
import { Selection, SLASH_COMMAND } from './selection';
import { selectorPage } from './selector-page';

export function addCapabilities(kit: Kit): void {
  const { palette, host } = kit;
  const controls = { ...kit, selection: new Selection(host) };

  const openOrApply = (profile: string | undefined, context: ActionContext): Outcome | Promise<Outcome> => {
    assertInCharge(controls);
    return profile ? applyProfile(controls, context, profile) : { open: { page: 'capabilities' } };
  };

  palette.addPage(selectorPage(controls), { order: 180, description: 'Choose what the model sees in this session' });
  palette.addPage(profilesPage(controls));
  palette.addAction(catalog.capabilities, ({ profile }, context) => openOrApply(profile, context));
  palette.addSlashCommand({ ...SLASH_COMMAND, run: openOrApply });
}
