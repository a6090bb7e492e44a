import { Dialogs } from './dialogs/dialogs';
import { KeyGuard } from './dialogs/key-guard';
import { PiActivity } from './lifecycle/activity';
import { Host } from './lifecycle/host';
import { Outbox } from './messages/outbox';
import { LiveCommands } from './packages/commands';
import { PromptEditor } from './terminal/editor';

/** The parts of pi that features work with. */
export interface Pi {
  host: Host;
  dialogs: Dialogs;
  keyGuard: KeyGuard;
  editor: PromptEditor;
  outbox: Outbox;
  activity: PiActivity;
  commands: LiveCommands;
}

export function createPi(onUndeliverable: (text: string, problem: string) => void): Pi {
  const host = new Host();
  const dialogs = new Dialogs(host);
  const outbox = new Outbox(host, onUndeliverable);
  return {
    host,
    dialogs,
    outbox,
    keyGuard: new KeyGuard(host, dialogs),
    editor: new PromptEditor(host, dialogs),
    activity: new PiActivity(host, dialogs, outbox),
    commands: new LiveCommands(host),
  };
}
