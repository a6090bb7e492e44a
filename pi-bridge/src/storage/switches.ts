import * as v from 'valibot';
import { messageOf } from '../protocol/errors';
import { notAList, readJson, writeJson } from './json-file';
import { withLock } from './lock';
import { paletteDir } from './paths';

export interface Switch {
  /** Its key in the file. */
  id: string;
  label: string;
  description: string;
  byDefault: boolean;
  /** Called when this pi learns of a new value. */
  onChange?: (isOn: boolean) => void;
}

/** The on/off settings, in one user-level file. A project cannot set any of them. */
export class Switches {
  readonly all: Switch[] = [];
  /** Why the file could not be read, in which case the last good values, or the defaults, apply. */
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
      const values = this.read();
      this.problem = undefined;
      this.apply(values);
    } catch (error) {
      this.problem = messageOf(error);
      this.values ??= {};
    }
  }

  async set(id: string, isOn: boolean): Promise<void> {
    await withLock(this.file, () => writeJson(this.file, { ...this.read(), [id]: isOn }));
    this.reload();
  }

  private read(): Record<string, unknown> {
    const known = Object.fromEntries(this.all.map(({ id }) => [id, v.optional(v.boolean())]));
    return readJson(this.file, v.pipe(notAList, v.looseObject(known))) ?? {};
  }

  private apply(values: Record<string, unknown>): void {
    const before = this.values && this.all.map((option) => this.isOn(option));
    this.values = values;
    this.all.forEach((option, index) => {
      if (before && before[index] !== this.isOn(option)) option.onChange?.(this.isOn(option));
    });
  }
}
