import fs from 'node:fs';
import { type Linked, type Sandbox, until } from '../support';

/** Another extension, with a question that stays open, a veto on switching, and a sign of each load. */
export const NEIGHBOUR = {
  files: {
    'neighbour.js': `
      import fs from 'node:fs';
      export default (pi) => {
        pi.registerCommand('pick', { handler: async (_, ctx) => ctx.ui.notify('Picked ' + (await ctx.ui.select('Which colour?', ['red']))) });
        pi.registerCommand('ask', { handler: async (_, ctx) => void (await ctx.ui.input('Your name?')) });
        pi.on('session_before_switch', () => ({ cancel: fs.existsSync('veto') }));
      };`,
  },
  extensions: ['neighbour.js'],
};

export const HOUR = 3_600_000;

export function entriesOf(file: string): any[] {
  return fs
    .readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

export function forgetSessions(sandbox: Sandbox): void {
  const root = `${sandbox.agentDir}/sessions`;
  if (!fs.existsSync(root)) return;
  for (const name of fs.readdirSync(root, { recursive: true, encoding: 'utf8' })) {
    if (name.endsWith('.jsonl')) fs.rmSync(`${root}/${name}`);
  }
}

export async function type({ pi }: Linked, text: string): Promise<void> {
  pi.paste(text);
  await pi.waitForEditor(text);
}

/** Puts pi in a saved session with these messages. */
export async function enter({ sandbox, client }: Linked, messages: string[]) {
  const session = sandbox.writeSession({ messages });
  const page = await client.open('sessions');
  await client.link.act({ view: page.view, row: session.path, action: 'resume' });
  page.close();
  await client.waitForState({ sessionId: session.id });
  return session;
}

/** Starts a run that lasts until `release()`. */
export async function startRun({ sandbox, client }: Linked, text = 'A long task') {
  const held = sandbox.model.hold({ text: 'Under way' });
  await client.run('send', { text });
  const request = await held.started();
  await client.waitForState({ activity: 'working' });
  return { release: held.release, request };
}

/** Types a prompt in pi, and returns the user messages that the model gets with it. */
export async function prompt({ sandbox, pi, client }: Linked, text: string): Promise<string[]> {
  const reply = `Answered ${text.length} letters at ${Date.now()}`;
  sandbox.model.next({ text: reply });
  pi.submit(text);
  const { userTexts } = await sandbox.model.waitForRequest(({ userTexts }) => userTexts.at(-1)!.endsWith(text));
  await pi.waitFor(reply);
  await client.waitForState({ activity: 'idle' });
  return userTexts;
}

export function leaves({ client }: Linked, sessionId: string) {
  return until(() => client.state.sessionId !== sessionId, 'pi to leave the session');
}

export function command({ client }: Linked, text: string) {
  return client.run('send', { text });
}
