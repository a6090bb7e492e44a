import * as v from 'valibot';
import { messageOf } from '../../../../common/src/protocol/errors';
import { dotted } from '../../../../common/src/protocol/text';
import type { Page, PageAction, PageRow, Run } from '../../palette/page';
import { applyProfile, assertInCharge, type Controls } from './controls';
import { describeExclusions, listExclusions, ProfileId } from './profile';
import { chooseDefault, deleteProfile, replaceProfile, saveProfile } from './profile-actions';
import { Profiles, type Saved } from './profiles';

const UNTRUSTED = 'pi does not trust this project, so only global profiles count.';

function profileRow(controls: Controls, profiles: Profiles, saved: Saved): PageRow {
  const { id, source, profile, problem } = saved;
  const isShadowed = source === 'global' && profiles.find(id, 'project') !== undefined;
  const applied = controls.selection.overrides.profileSnapshot;
  const apply: Run = (context) => applyProfile(controls, context, id);
  const replace: Run = (context) => replaceProfile(controls, context, saved);
  const remove: Run = (context) => deleteProfile(controls, context, saved);
  const actions: (PageAction | false)[] = [
    !isShadowed && { id: 'apply', title: 'Apply', role: 'primary', run: apply },
    v.is(ProfileId, id) && { id: 'replace', title: 'Replace', icon: 'save', key: 'ctrl+r', stays: true, run: replace },
    { id: 'delete', title: 'Delete', role: 'delete', stays: true, run: remove },
  ];
  return {
    id: `${source}/${id}`,
    label: id,
    description: dotted(profile ? describeExclusions(profile) : 'invalid', isShadowed && "replaced by the project's"),
    detail: profile ? listExclusions(profile) : problem,
    group: source === 'project' ? 'This project' : 'Global',
    current: applied?.id === id && applied.source === source,
    actions: actions.filter((action) => action !== false),
  };
}

function describeDefault(profiles: Profiles): Pick<PageRow, 'description' | 'detail'> {
  try {
    return { description: `new sessions start with ${profiles.defaultProfile()?.id ?? 'no profile'}` };
  } catch (error) {
    return { description: 'cannot be applied', detail: messageOf(error) };
  }
}

export function profilesPage(controls: Controls): Page {
  const manage = (id: string, title: string, run: Run): PageRow => ({
    id,
    label: `${title}…`,
    group: 'Manage',
    actions: [{ id, title, role: 'primary', stays: true, run }],
  });
  return {
    id: 'profiles',
    title: 'Profiles',
    placeholder: 'Apply, save or delete a profile',
    load({ note }) {
      assertInCharge(controls);
      const profiles = new Profiles(controls.host);
      const notes = [...profiles.problems, ...(profiles.scopes.includes('project') ? [] : [UNTRUSTED])];
      if (notes.length > 0) note(notes.join(' '));
      return [
        ...profiles.all().map((saved) => profileRow(controls, profiles, saved)),
        {
          ...manage('save', 'Save as a new profile', (context) => saveProfile(controls, context)),
          description: `this session ${describeExclusions(controls.selection.exclusions)}`,
        },
        {
          ...manage('default', 'Choose the default', (context) => chooseDefault(controls, context)),
          ...describeDefault(profiles),
        },
      ];
    },
  };
}
