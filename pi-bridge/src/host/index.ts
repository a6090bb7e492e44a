import { Dialogs } from './dialogs/dialogs';
import { KeyGuard } from './dialogs/key-guard';
import { PiActivity } from './lifecycle/activity';
import { Host } from './lifecycle/host';
import { RunTracker } from './lifecycle/run-tracker';
import { Outbox } from './messages/outbox';
import { LiveCommands } from './packages/commands';
import { OwnCommands } from './packages/own-commands';
import { PromptEditor } from './terminal/editor';

/** The parts of pi that features work with. */
export interface Pi {
  host: Host;
  runs: RunTracker;
  dialogs: Dialogs;
  keyGuard: KeyGuard;
  editor: PromptEditor;
  outbox: Outbox;
  activity: PiActivity;
  commands: LiveCommands;
  ownCommands: OwnCommands;
}

export function createPi(onUndeliverable: (text: string, problem: string) => void): Pi {
  const host = new Host();
  const dialogs = new Dialogs(host);
  const runs = new RunTracker(host);
  const outbox = new Outbox(host, runs, onUndeliverable);
  const ownCommands = new OwnCommands(host);
  return {
    host,
    ownCommands,
    runs,
    dialogs,
    outbox,
    keyGuard: new KeyGuard(host, dialogs),
    editor: new PromptEditor(host, dialogs),
    activity: new PiActivity(host, dialogs, outbox, runs),
    commands: new LiveCommands(host, ownCommands),
  };
}
