import type { ExtensionContext } from '@earendil-works/pi-coding-agent';
import type { TUI } from '@earendil-works/pi-tui';
import { piIsBefore, VERSION } from '../../pi/agent';
import { type Internal, type InternalName, INTERNALS } from './list';
import { findPiObjects, type PiObjects } from './objects';

const NAMES = Object.keys(INTERNALS) as InternalName[];

function exists(root: unknown, path: string): boolean {
  try {
    return path.split('.').reduce((owner, key) => (owner as Record<string, unknown>)[key], root) !== undefined;
  } catch {
    return false;
  }
}

function isNeeded({ from, before }: Internal): boolean {
  return (!from || !piIsBefore(from)) && (!before || piIsBefore(before));
}

/** Which of the declared internals this pi has. */
export class Internals {
  /** `lost` is what the user goes without on this pi. */
  readonly report = { piVersion: VERSION, lost: [] as string[] };
  private objects: object = {};
  private present = new Set<InternalName>();

  enterSession(ctx: ExtensionContext, tui: TUI | undefined): void {
    this.check(findPiObjects(ctx, tui));
    const missing = NAMES.filter((name) => !this.present.has(name) && isNeeded(INTERNALS[name]));
    this.report.lost = missing.map((name) => INTERNALS[name].lost);
  }

  /** The terminal outlives a session, and what needs only that stays within reach. */
  leaveSession(): void {
    this.check({ ...this.objects, session: undefined });
  }

  /** Only the members that `name` declares may be used. Only the files of this folder call it. */
  get(name: InternalName): PiObjects | undefined {
    return this.present.has(name) ? (this.objects as PiObjects) : undefined;
  }

  /** Like `get`, for a feature that has no other way. */
  need(name: InternalName): PiObjects {
    const objects = this.get(name);
    if (!objects) throw new Error(`Not available on pi ${VERSION}: ${INTERNALS[name].lost}. Update Pi Palette.`);
    return objects;
  }

  private check(objects: object): void {
    this.objects = objects;
    this.present = new Set(NAMES.filter((name) => INTERNALS[name].needs.every((path) => exists(objects, path))));
  }
}
