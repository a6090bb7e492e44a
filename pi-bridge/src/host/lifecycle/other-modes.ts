import { hasCommand } from '../packages/own-commands';
import type { Host } from './host';

/** Without a command of that name, print and RPC mode would send `/palette` to the model as a prompt. */
export function refuseInOtherModes(host: Host, commands: () => { name: string; description: string }[]): void {
  host.inEveryMode((pi, isFirstCopy) => {
    pi.on('session_start', () => {
      if (!isFirstCopy() || (host.isLive && host.pi === pi)) return;
      for (const { name, description } of commands()) {
        if (hasCommand(pi, name)) continue;
        const message = `/${name} needs pi's interactive terminal.`;
        pi.registerCommand(name, {
          description,
          handler: (_args, ctx) => {
            if (ctx.hasUI) ctx.ui.notify(message, 'warning');
            // Print mode drops notifications. A subagent must not write over its parent's screen.
            else if (!host.isLive) console.error(message);
            return Promise.resolve();
          },
        });
      }
    });
  });
}
