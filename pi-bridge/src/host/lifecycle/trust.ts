import type { ExtensionContext } from '@mariozechner/pi-coding-agent';

/** Undefined on 0.73, which has no notion of trust: it loads any project's settings and extensions. */
export function projectTrust(ctx: Partial<ExtensionContext>): boolean | undefined {
  return ctx.isProjectTrusted?.();
}
