import { listUnsaved } from '../../common/src/protocol/editor-window';
import { Client, recordOf, type Sandbox, until } from '../../test/support';
import { edit, git, startRun } from '../../test/support/review';
import { addSessions, Furnisher } from '../data/project';
import { ProbedPi } from '../tools/probed-pi';

/** The usual size of everything. */
export const USUAL = {
  sessions: 1000,
  models: 300,
  drafts: 100,
  stash: 100,
  skills: 20,
  commands: 30,
  messages: 200,
  kilobytes: 200,
  files: 20,
  pis: 2,
};
export type Size = keyof typeof USUAL;

const MEGABYTES_PER_SESSION = 0.03;

export interface World {
  seed: number;
  sandbox: Sandbox;
  pi: ProbedPi;
  client: Client;
  /** The text of selection.txt. */
  selection: string;
}

/** A pi in a long conversation, whose last run changed files, with other pis running elsewhere. */
export async function buildWorld(sandbox: Sandbox, seed: number, scale: number): Promise<World> {
  const size = (name: Size): number => USUAL[name] * scale;
  const furnisher = new Furnisher(sandbox, seed);
  for (let count = 1; count < size('pis'); count++) {
    await recordOf(sandbox, await sandbox.startPi({ cwd: `~/other-${count}` }));
  }
  addSessions(sandbox, seed, size('sessions'), size('sessions') * MEGABYTES_PER_SESSION);
  furnisher.models(size('models'));
  furnisher.stash(size('stash'));
  furnisher.skills(size('skills'));
  const session = furnisher.conversation(size('messages'));
  furnisher.drafts(session.id, size('drafts'));
  const selection = furnisher.text(size('kilobytes') * 1000);
  sandbox.write('selection.txt', selection);
  const files = furnisher.sourceFiles(size('files'));
  for (const step of [['init'], ['add', '.'], ['commit', '-m', 'Start']]) git(sandbox, ...step);

  const extensions = [furnisher.commands(size('commands'))];
  const pi = await ProbedPi.start(sandbox, { extensions, args: ['--session', session.path] });
  const client = await Client.connect(sandbox, pi.terminal);
  client.link.channel.onRequest(listUnsaved, () => []);
  const edits = files.map((file) => edit(file, 'FIRST LINE', 'CHANGED LINE'));
  await startRun({ sandbox, client }, 'Change every file', edits);
  await until(async () => (await client.page('changes')).total === files.length, 'the run to be recorded', 120_000);
  await client.waitForState({ activity: 'idle' });
  return { seed, sandbox, pi, client, selection };
}
