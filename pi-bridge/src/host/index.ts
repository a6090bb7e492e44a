import { PiActivity } from './activity';
import { LiveCommands } from './commands';
import { Dialogs } from './dialogs';
import { PromptEditor } from './editor';
import { Host } from './host';
import { KeyGuard } from './key-guard';
import { Outbox } from './outbox';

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
