import * as v from 'valibot';
import type { Choice, Outcome } from '../../../../common/src/protocol/interaction';
import { oneLine } from '../../../../common/src/protocol/text';
import type { ActionContext } from '../../palette/action-context';
import type { Controls } from './controls';
import { describeExclusions, ID_RULE, ProfileId, type Scope } from './profile';
import { Profiles, type Saved } from './profiles';

const SCOPE_LABELS: Record<Scope, string> = { project: 'This project', global: 'Global' };

/** In brackets, which no profile's id has. */
const [NO_DEFAULT, INHERIT] = ['(none)', '(inherit)'];

function askScope(context: ActionContext, profiles: Profiles, title: string): Promise<Scope> {
  const choices = profiles.scopes.map((id) => ({ id, label: SCOPE_LABELS[id], description: profiles.fileName(id) }));
  return context.select(title, choices);
}

async function askName(context: ActionContext, value?: string, problem?: string): Promise<string> {
  const name = await context.input({ title: 'Name the profile', placeholder: 'quiet-review', value, problem });
  return v.is(ProfileId, name.trim()) ? name.trim() : askName(context, name, `${ID_RULE}.`);
}

function saved(profiles: Profiles, id: string, scope: Scope): Outcome {
  const isShadowed = scope === 'global' && profiles.find(id, 'project');
  const hint = isShadowed
    ? "The project's profile of that name counts here."
    : 'It is not applied until you choose it.';
  return { message: `Saved ${id} in ${profiles.fileName(scope)}. ${hint}` };
}

export async function replaceProfile(
  { host, selection }: Controls,
  context: ActionContext,
  { id, source }: Pick<Saved, 'id' | 'source'>,
): Promise<Outcome> {
  const profiles = new Profiles(host);
  const { exclusions } = selection;
  await context.confirm({
    title: `Replace the ${source} profile ${id}?`,
    detail: `It becomes this session's selection, which ${describeExclusions(exclusions)}.`,
    confirmLabel: 'Replace',
  });
  await profiles.edit(source, (section) => section.profiles.set(id, exclusions));
  return saved(profiles, id, source);
}

export async function saveProfile(controls: Controls, context: ActionContext): Promise<Outcome> {
  const id = await askName(context);
  const profiles = new Profiles(controls.host);
  const source = await askScope(context, profiles, `Where should ${id} be saved?`);
  const { exclusions } = controls.selection;
  // Checked under the lock, since another pi may have taken the name while we asked.
  const taken = new Error();
  try {
    await profiles.edit(source, (section) => {
      if (section.profiles.has(id)) throw taken;
      section.profiles.set(id, exclusions);
    });
  } catch (error) {
    if (error !== taken) throw error;
    return replaceProfile(controls, context, { id, source });
  }
  return saved(profiles, id, source);
}

export async function deleteProfile({ host }: Controls, context: ActionContext, doomed: Saved): Promise<Outcome> {
  const { id, source } = doomed;
  const profiles = new Profiles(host);
  const exposesGlobal = source === 'project' && profiles.find(id, 'global');
  const effects = [
    'Sessions that use it keep their copy.',
    exposesGlobal && 'The global profile of the same name will count here instead.',
    profiles.isDefaultAnywhere(id) && 'The default will still name it.',
  ];
  const name = oneLine(id, 60);
  await context.confirm({
    title: `Delete the ${source} profile ${name}?`,
    detail: effects.filter(Boolean).join(' '),
    confirmLabel: 'Delete',
  });
  await profiles.edit(source, (section) => section.profiles.delete(id));
  return { message: `Deleted ${name} from ${profiles.fileName(source)}.` };
}

export async function chooseDefault({ host }: Controls, context: ActionContext): Promise<Outcome> {
  const profiles = new Profiles(host);
  const scope = await askScope(context, profiles, 'Set the default profile for');
  // A global default that named a project's profile would be missing in every other project.
  const ids = profiles
    .all()
    .flatMap(({ profile }) => (profile && [scope, 'global'].includes(profile.source) ? profile.id : []));
  const choices: Choice[] = [
    ...[...new Set(ids)].filter((id) => profiles.find(id)?.profile).map((id) => ({ id, label: id })),
    { id: NO_DEFAULT, label: 'No default' },
    ...(scope === 'project' ? [{ id: INHERIT, label: 'Use the global default' }] : []),
  ];
  const choice = await context.select('New sessions start with', choices);
  const noDefault = scope === 'project' ? null : undefined;
  const value =
    choice === INHERIT ? undefined : choice === NO_DEFAULT ? noDefault : new Profiles(host).resolve(choice).id;
  await profiles.edit(scope, (section) => (section.defaultProfile = value));
  return { message: `Saved the default in ${profiles.fileName(scope)}. It counts from the next new session.` };
}
