import * as v from 'valibot';

/** An action's name and arguments. */
export interface ActionSpec<Args = unknown> {
  id: string;
  args: v.GenericSchema<unknown, Args>;
}

/** An action that is also the VS Code command `piPalette.<id>`. */
export interface CommandSpec<Args = unknown> extends ActionSpec<Args> {
  title: string;
  /** One or two sentences for the command reference. */
  summary: string;
  /** For a button, as `$(codicon)`. */
  icon?: string;
}

type Fields<Entries extends v.ObjectEntries> = v.InferOutput<v.StrictObjectSchema<Entries, undefined>>;

export function action<Entries extends v.ObjectEntries>(id: string, args: Entries): ActionSpec<Fields<Entries>> {
  return { id, args: v.strictObject(args) };
}

export function command<Entries extends v.ObjectEntries>(
  id: string,
  title: string,
  summary: string,
  args: Entries,
): CommandSpec<Fields<Entries>> {
  return { ...action(id, args), title, summary };
}

/** An optional argument, with the description that `keybindings.json` shows for it. */
export function option<Value>(
  schema: v.GenericSchema<Value>,
  description: string,
): v.OptionalSchema<v.GenericSchema<Value>, undefined> {
  return v.optional(v.pipe(schema, v.description(description)));
}

export const deliverAs = option(
  v.picklist(['steer', 'followUp']),
  'While pi is busy: steer the current run, or follow up when it ends.',
);

export const whenBusy = option(
  v.picklist(['wait', 'stop']),
  'While pi is busy: wait until it has finished, or stop it first.',
);
