import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { Link } from '../../common/src/client/link';
import { windowReported } from '../../common/src/protocol/editor-window';
import { forEachLine, recordOf, sharedPi } from '../support';
import { piInject } from '../support/inject';
import { allBut, choose, GLOBAL, offered, PROJECT, readConfig, WORKSHOP, writeConfig } from './capabilities-fixtures';
import { stashTexts, SWITCHES, writeStash } from './drafts-fixtures';

forEachLine('the extras from a script', (line) => {
  const linked = sharedPi(line, WORKSHOP);
  const { ok, fails } = piInject(() => linked.sandbox);
  const pick = (page: string, row: string, ...more: string[]) => ok(['--page', page, '--pick', row, ...more]);

  it('print, restore and clear the stash', async () => {
    const { sandbox, pi } = linked;
    writeStash(sandbox, { Checklist: 'Bump\nTag' });
    const row = (await ok(['--page', 'stash'])).stdout.trimEnd();
    assert.equal((await pick('stash', row, '--action', 'copy')).stdout, 'Bump\nTag\n');
    await pick('stash', row);
    await pi.waitForEditor('Bump\nTag');
    await fails(['--page', 'stash', '--action', 'clear'], /needs confirmation/);
    await ok(['--page', 'stash', '--action', 'clear', '--yes']);
    assert.deepEqual(stashTexts(sandbox), []);
  });

  it('turn off a tool, and replace and apply a profile', async () => {
    const { sandbox, client } = linked;
    writeConfig(sandbox, GLOBAL, { profiles: { lean: {} } });
    await pick('capabilities', 'tool/deploy');
    await pick('profiles', 'global/lean', '--action', 'replace', '--yes');
    assert.deepEqual(readConfig(sandbox, GLOBAL).sessionCapabilities.profiles.lean.excludedTools, ['deploy']);
    await client.run('newSession');
    assert.match((await pick('profiles', 'global/lean')).stdout, /Applied lean/);
    assert.deepEqual(await offered(linked), allBut('deploy'));
  });

  it("get a busy pi's tools once it is idle, without holding up a search of the root", async () => {
    const { sandbox, client, pi } = linked;
    const held = sandbox.model.hold();
    await client.run('send', { text: 'Work' });
    await held.started();
    const script = await Link.connect(await recordOf(sandbox, pi));
    const listed = script.search({ view: 'tools', page: 'capabilities', complete: true });
    await script.search({ view: 'root', page: 'root', query: 'deploy', complete: true });
    held.release();
    assert.ok((await listed).rows.some(({ label }) => label === 'deploy: on'));
    script.channel.close();
  });

  it('switch the vscode tool off, even after it was kept on', async () => {
    const { sandbox, client } = linked;
    await pick('settings', 'vscodeTool');
    assert.deepEqual(JSON.parse(sandbox.read(SWITCHES)), { vscodeTool: true });
    client.link.channel.notify(windowReported, { serves: true, focused: true });
    await choose(client, 'vscode: on', 'vscode: off');
    await pick('settings', 'vscodeTool');
    assert.deepEqual(await offered(linked), allBut());
  });

  it("are told of a project's profiles file that would never end, and pi goes on", async () => {
    const { sandbox, client, pi } = linked;
    const file = sandbox.write(PROJECT, '');
    fs.rmSync(file);
    execFileSync('mkfifo', [file]);
    await client.run('newSession');
    await pi.waitFor(/not\s+a\s+regular\s+file/);
    await fails(['/supi-capabilities other'], /config\.json: it is not a regular file/);
  });
});
