import { dotted, plural } from '../../../../common/src/protocol/text';
import { activeTools, extensionTools } from '../../host/tools/active-tools';
import { type Capability, describeTool, modelVisibleSkills } from '../../host/tools/capabilities';
import type { Page, PageAction, PageRow } from '../../palette/page';
import { assertInCharge, changeWhenIdle, type Controls, TITLE } from './controls';
import {
  overrideCount,
  type Overrides,
  profileLabel,
  RESET_ALL,
  RESET_SKILLS,
  RESET_TOOLS,
  without,
  withSkills,
  withTools,
} from './overrides';

const PROFILES = { page: 'profiles' };

const WAITING: PageRow = {
  id: 'waiting',
  label: 'Waiting for pi to finish…',
  description: 'The list appears when pi is idle',
  keywords: '',
};

const RESETS = [
  ['Reset Tools', 'Remove the tool overrides', RESET_TOOLS],
  ['Reset Skills', 'Show every skill again', RESET_SKILLS],
  ['Reset All', 'Remove all overrides and stop using the profile', RESET_ALL],
] as const;

type Item = Capability & { isOn: boolean };

function cost(items: Item[]): string {
  const tokens = items.reduce((sum, item) => sum + item.tokens, 0);
  return `~${plural(tokens, 'token')}`;
}

function selectorRows(controls: Controls): PageRow[] {
  const { host, selection } = controls;
  const { overrides } = selection;
  const primary = (id: string, title: string, changes: (from: Overrides) => Partial<Overrides>): PageAction[] => [
    { id, title, role: 'primary', stays: true, run: (context) => changeWhenIdle(controls, context, changes) },
  ];
  const toggle = (kind: 'tool' | 'skill', names: string[], isOn: boolean): PageAction[] =>
    primary('toggle', isOn ? 'Turn off' : 'Turn on', (from) =>
      (kind === 'tool' ? withTools : withSkills)(from, names, !isOn),
    );
  const itemRow = (kind: 'tool' | 'skill', group: string, item: Item): PageRow => ({
    id: `${kind}/${item.name}`,
    label: `${item.name}: ${item.isOn ? 'on' : 'off'}`,
    description: dotted(
      cost([item]),
      kind === 'tool' && overrides.toolEnabledNames.includes(item.name) && 'kept on',
      item.description,
    ),
    group,
    keywords: `${item.name} ${group}`,
    actions: toggle(kind, [item.name], item.isOn),
  });
  const absentRow = (kind: 'tool' | 'skill', name: string): PageRow => ({
    id: `${kind}/${name}`,
    label: `${name}: off`,
    description: `applies once there is such ${kind === 'tool' ? 'an extension tool' : 'a skill'}`,
    group: 'Not here now',
    keywords: name,
    actions: toggle(kind, [name], false),
  });

  const [eligible, active] = [selection.eligibleTools(), activeTools(host)];
  const isOn = (name: string): boolean => active.includes(name) && !overrides.toolDenylist.includes(name);
  const tools = extensionTools(host)
    .filter(({ name }) => eligible.includes(name))
    .map((tool) => ({ ...describeTool(tool), isOn: isOn(tool.name) }));
  const skills = modelVisibleSkills(host).map((skill) => ({
    ...skill,
    isOn: !overrides.hiddenSkillNames.includes(skill.name),
  }));
  const namesOf = (items: Item[]): string[] => items.map(({ name }) => name);

  const sources = new Map(tools.map(({ sourceId, sourceName }) => [sourceId, sourceName]));
  const toolRows = [...sources].flatMap(([sourceId, group]) => {
    const members = tools.filter((tool) => tool.sourceId === sourceId);
    const rows = members.map((tool) => itemRow('tool', group, tool));
    if (members.length === 1) return rows;
    const on = members.filter((tool) => tool.isOn).length;
    const all: PageRow = {
      id: `package/${sourceId}`,
      label: `All of ${group}: ${String(on)} of ${String(members.length)} on`,
      description: cost(members),
      group,
      keywords: group,
      actions: toggle('tool', namesOf(members), on > 0),
    };
    return [all, ...rows];
  });

  const off = [...tools, ...skills].filter((item) => !item.isOn);
  const summary = dotted(
    profileLabel(overrides) || 'none applied',
    plural(overrideCount(overrides), 'override'),
    off.length > 0 && `saves ${cost(off)} a request`,
  );
  return [
    { id: 'profiles', label: 'Profiles', description: summary, opens: PROFILES },
    ...toolRows,
    ...skills.map((skill) => itemRow('skill', 'Skills', skill)),
    ...without(overrides.toolDenylist, eligible).map((name) => absentRow('tool', name)),
    ...without(overrides.hiddenSkillNames, namesOf(skills)).map((name) => absentRow('skill', name)),
    ...RESETS.map(([label, description, changes]) => ({
      id: label.toLowerCase().replace(' ', '-'),
      label,
      description,
      group: 'Reset',
      actions: primary('reset', 'Reset', () => changes),
    })),
  ];
}

export function selectorPage(controls: Controls): Page {
  const { activity } = controls;
  return {
    id: 'capabilities',
    title: TITLE,
    placeholder: 'Turn a tool or skill on or off for this session',
    load({ signal, show }) {
      assertInCharge(controls);
      if (!activity.isBusy) return selectorRows(controls);
      // The page itself waits: one that opened by itself later would take the focus from whatever has it then.
      activity
        .untilIdle(signal)
        .then(() => {
          show(selectorRows(controls));
        })
        .catch(() => undefined);
      return [WAITING];
    },
    // Keeps the open page loading meanwhile, so that a script gets the list. A search from the root does not wait.
    find: ({ signal }) => (activity.isBusy ? activity.untilIdle(signal).then(() => []) : []),
    actions: [
      { id: 'profiles', title: 'Profiles', icon: 'bookmark', key: 'tab', stays: true, run: () => ({ open: PROFILES }) },
    ],
  };
}
