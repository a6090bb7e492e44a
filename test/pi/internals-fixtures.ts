import assert from 'node:assert/strict';
import type { InternalName } from '../../pi-bridge/src/host/internals/list';
import { draftTexts, type Linked, until } from '../support';
import { renamed, type Rewrite } from '../support/later-pi';

/** For each internal, one name that it needs. */
export const NAME_NEEDED: Record<InternalName, string> = {
  session: 'abortBash',
  commandContext: 'createCommandContext',
  preflight: '_promptPreflightCount',
  settling: '_isEmittingAgentSettled',
  queue: 'steeringQueue',
  agent: 'clearAllQueues',
  extensions: 'getShortcuts',
  commandOrigin: 'sendCustomMessage',
  overwrites: 'CustomEditor',
  report: 'exportToJsonl',
  footer: 'setAutoCompactEnabled',
  dialogs: 'showExtensionInput',
  dialogStack: 'extensionDialogs',
  editor: 'defaultEditor',
  attachments: 'getUserMessageText',
  settingsMenu: 'showSettingsSelector',
  unload: 'extensionRunner',
  title: 'updateTerminalTitle',
  externalEditor: 'stopped',
  redraw: 'requestImmediateRender',
  overlays: 'overlayStack',
};

/** Also hides the session and the terminal themselves, and drops the option through which pi confirms a prompt. */
export const EVERYTHING: Rewrite[] = [
  ...[...Object.values(NAME_NEEDED), 'setExtensionStatus', 'preflightResult'].map(renamed),
  ['(this|session)\\.getContextUsage\\(\\)', '$1.usageOfContext()'],
  ['\\}getContextUsage\\(\\)\\{', '}usageOfContext(){'],
];

/** What must work whatever is missing: models, thinking, send, Send selection, stop, drafts, compact and sessions. */
export async function doCoreJobs({ sandbox, pi, client }: Linked): Promise<void> {
  const { model } = sandbox;
  const idle = () => until(async () => /idle/.test((await client.run('abort')).message!), 'pi to be idle');
  await client.pick('models', /mock\/m2/);
  await client.pick('thinking', 'high');
  await client.waitForState({ model: 'mock/m2', thinking: 'high' });

  const selection = { path: sandbox.path('a.ts'), parts: [{ lines: [1, 1], text: '\tconst a = 1;\r\n' }] };
  assert.equal((await client.run('attach', { attachments: [selection], submit: true })).delivery, 'delivered');
  await model.waitForRequest('\tconst a = 1;\r\n');
  await pi.waitFor('Reply 1.');
  await client.waitForState({ activity: 'idle' });

  const reply = model.hold();
  assert.equal((await client.run('send', { text: 'Go on' })).delivery, 'delivered');
  const request = await reply.started();
  await client.waitForState({ activity: 'working' });
  assert.equal((await client.run('send', { text: 'And then', deliverAs: 'followUp' })).delivery, 'queued');
  assert.match((await client.run('abort')).message!, /^Stopped pi/);
  await until(() => request.aborted, 'the request to be aborted');
  await idle();

  assert.deepEqual(draftTexts(sandbox), ['And then']);
  await client.run('restoreDraft');
  await pi.waitForEditor('And then');

  const summary = model.hold();
  await client.run('compact');
  await summary.started();
  await client.waitForState({ activity: 'compacting' });
  assert.equal((await client.run('send', { text: 'Afterwards', deliverAs: 'followUp' })).delivery, 'queued');
  summary.release();
  await client.waitForNotice('Compacted');
  await model.waitForRequest('Afterwards');
}

export async function switchSessions({ sandbox, pi, client }: Linked): Promise<void> {
  const { sessionId } = client.state;
  const earlier = sandbox.writeSession({ name: 'Earlier', messages: ['Why?', 'Because.'] });
  await client.run('newSession', { whenBusy: 'stop' });
  await until(() => client.state.sessionId !== sessionId, 'the new session');
  await client.pick('sessions', 'Earlier');
  await client.waitForState({ sessionId: earlier.id });
  await pi.waitFor('Because.');
  await pi.waitForEditor('And then');
  assert.ok(sandbox.model.requests.every(({ raw }) => !raw.includes('pi-palette-context')));
}
