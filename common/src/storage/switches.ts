import { distance } from 'fastest-levenshtein';
import * as v from 'valibot';
import { messageOf } from '../protocol/errors';
import { oneLine } from '../protocol/text';
import { notAList } from './json-file';
import { paletteDir } from './paths';
import { changeSettings, readSettings } from './settings-file';
import { isDanglingLink, readFailure } from './text-file';

export interface Switch {
  /** Its key in the file. */
  id: string;
  label: string;
  description: string;
  byDefault: boolean;
  /** For a switch that guards something: its cautious value, which holds while the file cannot be read. */
  whenUnreadable?: boolean;
  /** Called when this pi learns of a new value. */
  onChange?: (isOn: boolean) => void;
}

/** The on/off settings, in one user-level file. A project cannot set any of them. */
export class Switches {
  readonly all: Switch[] = [];
  /** Why the file could not be read, and what holds meanwhile. */
  problem: string | undefined;
  private values: Record<string, unknown> | undefined;
  private readonly file = paletteDir('settings.json');

  /** Returns a function that says whether the switch is on. */
  add(option: Switch): () => boolean {
    this.all.push(option);
    // What was read before was not checked against this switch.
    this.values = undefined;
    return () => this.isOn(option);
  }

  isOn({ id, byDefault }: Switch): boolean {
    if (!this.values) this.reload();
    return (this.values?.[id] as boolean | undefined) ?? byDefault;
  }

  reload(): void {
    try {
      if (isDanglingLink(this.file)) throw readFailure(this.file, 'it is a link to a file that does not exist');
      const values = this.read();
      this.problem = undefined;
      this.apply(values);
    } catch (error) {
      const guards = this.all.filter(({ whenUnreadable }) => whenUnreadable !== undefined);
      const states = guards.map(({ label, whenUnreadable }) => `${label} is ${whenUnreadable ? 'on' : 'off'}`);
      this.problem = `${messageOf(error)} Until it is mended: ${states.join(', ')}.`;
      this.apply({
        ...this.values,
        ...Object.fromEntries(guards.map(({ id, whenUnreadable }) => [id, whenUnreadable])),
      });
    }
  }

  async set(id: string, isOn: boolean): Promise<void> {
    await changeSettings(this.file, () => {
      // A file with a faulty value is left for the user to mend.
      this.read();
      return [[[id], isOn]];
    });
    this.reload();
  }

  private read(): Record<string, unknown> {
    const known = Object.fromEntries(this.all.map(({ id }) => [id, v.optional(v.boolean())]));
    const values = readSettings(this.file, v.pipe(notAList, v.looseObject(known))) ?? {};
    // Other keys may be a later version's, but one that is nearly ours is a guard that the user believes to be on.
    for (const key of Object.keys(values).filter((name) => !(name in known))) {
      const meant = this.all.find(
        ({ id, whenUnreadable }) => whenUnreadable !== undefined && distance(id.toLowerCase(), key.toLowerCase()) <= 2,
      );
      if (meant) throw readFailure(this.file, `"${oneLine(key)}" should be "${meant.id}"`);
    }
    return values;
  }

  private apply(values: Record<string, unknown>): void {
    const before = this.values && this.all.map((option) => this.isOn(option));
    this.values = values;
    this.all.forEach((option, index) => {
      if (before && before[index] !== this.isOn(option)) option.onChange?.(this.isOn(option));
    });
  }
}
