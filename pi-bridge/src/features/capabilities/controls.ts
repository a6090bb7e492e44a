import type { Outcome } from '../../../../common/src/protocol/interaction';
import type { Kit } from '../../kit';
import { whenIdle } from '../../kit/when-idle';
import type { ActionContext } from '../../palette/action-context';
import { type Overrides, withProfile } from './overrides';
import { describeExclusions } from './profile';
import { Profiles } from './profiles';
import type { Selection } from './selection';

export const TITLE = 'Tools and Skills';

/** What the pages work with. */
export interface Controls extends Kit {
  selection: Selection;
}

export function assertInCharge({ selection }: Controls): void {
  if (!selection.hasRival) return;
  throw new Error(
    "supi-extras manages tools and skills in this pi. Use its /supi-capabilities in pi's terminal, or remove that package.",
  );
}

/** Never changes what a run in progress may use: on a busy pi, the change follows when it has finished. */
export function changeWhenIdle(
  controls: Controls,
  context: ActionContext,
  changes: (current: Overrides) => Partial<Overrides>,
  message?: string,
): Promise<Outcome> {
  const { selection } = controls;
  return whenIdle(controls, context, { title: TITLE, whenBusy: 'wait' }, () => {
    assertInCharge(controls);
    selection.change(changes(selection.overrides));
    return { message };
  });
}

export function applyProfile(controls: Controls, context: ActionContext, id: string): Promise<Outcome> {
  const profile = new Profiles(controls.host).resolve(id);
  const message = `Applied ${id}, which ${describeExclusions(profile)}.`;
  return changeWhenIdle(controls, context, () => withProfile(profile), message);
}
