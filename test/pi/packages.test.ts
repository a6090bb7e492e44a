import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { forEachLine, onBothLines, sharedPi, startLinked, until } from '../support';
import { command, startRun, type } from './sessions-fixtures';

forEachLine('Packages', (line) => {
  const t = sharedPi(line, { files: { 'kit/prompts/local.md': 'From a folder' } });
  const packagesIn = (file: string) => JSON.parse(t.sandbox.read(file)).packages;
  const install = (...answers: (string | null)[]) => t.client.answer(...answers).pick('packages', 'Install a package');
  const labels = async () => (await t.client.page('packages')).labels;
  const serve = async (listener: http.RequestListener) => {
    const server = http.createServer(listener).listen(0, '127.0.0.1');
    t.sandbox.onDispose(() => server.close().closeAllConnections());
    await once(server, 'listening');
    return `git:http://127.0.0.1:${(server.address() as AddressInfo).port}/me/pkg.git`;
  };

  it('installs a folder, reloads when the run has ended, and removes it again', async () => {
    const run = await startRun(t);
    await type(t, 'Half a prompt');
    await install('./kit', 'user', 'yes');
    await t.client.waitForNotice('Installed ./kit. pi reloads when it has finished.');
    run.release();
    await t.client.waitForNotice('Installed ./kit. Reloaded pi.');
    assert.ok(!run.request.aborted);
    await command(t, '/local');
    await t.sandbox.model.waitForRequest('From a folder');
    await t.pi.waitForEditor('Half a prompt');
    assert.deepEqual(await labels(), ['Install a package…', '~/project/kit']);

    await t.client.answer('yes').pick('packages', '~/project/kit', 'remove');
    await t.client.waitForNotice(/Removed .* Reloaded pi/);
    assert.deepEqual(packagesIn('~/.pi/agent/settings.json'), []);
    await assert.rejects(command(t, '/local'), /Command not found/);
  });

  onBothLines('installs from git for this project, and runs an update of packages alone', async () => {
    const work = t.sandbox.path('~/work');
    t.sandbox.write('~/work/prompts/remote.md', 'From git');
    const script =
      'git init -q && git add . && git -c user.name=t -c user.email=t@t commit -qm one && git update-server-info';
    execFileSync('sh', ['-c', script], { cwd: work, env: t.sandbox.env });
    const source = await serve(({ url }, response) => {
      const file = `${work}/.git${/pkg\.git([^?]*)/.exec(url!)![1]}`;
      if (fs.existsSync(file)) response.end(fs.readFileSync(file));
      else response.writeHead(404).end();
    });
    await install(source, 'project', 'yes');
    await t.client.waitForNotice(/Installed .* Reloaded pi/);
    assert.deepEqual(packagesIn('.pi/settings.json'), [source]);
    assert.equal((await t.client.page('packages')).rows.at(-1)!.group, 'For this project');
    await command(t, '/remote');
    await t.sandbox.model.waitForRequest('From git');

    // Offline, pi checks the source against its settings and fetches nothing.
    await t.client.answer('yes').pick('packages', source);
    await t.client.waitForNotice(/^(Updated git:|Skipped package updates).* Reloaded pi/);
    assert.equal(t.client.tasks.at(-1)!.title, `Updating ${source}`);
    await t.client.answer('yes').pick('packages', 'Update all packages');
    const { message } = await until(() => t.client.notices.filter((n) => n.message.includes('Reloaded'))[2]);
    assert.match(message, /^(Updated packages|Skipped package updates \(offline mode\))\. Reloaded pi\.$/);
  });

  it("refuses a source that reads as an option, and reports pi's reason for a failure", async () => {
    assert.ok((await install('--help', null)).cancelled);
    assert.match((t.client.questions[1] as any).problem, /cannot start with "-"/);
    assert.ok((await install('./kit', 'user', null)).cancelled);
    assert.deepEqual(t.client.tasks, []);
    await install('./missing; touch made', 'user', 'yes');
    assert.equal((await t.client.waitForNotice(/"pi install" failed: .*does not exist/)).level, 'error');
    assert.ok(!fs.existsSync(t.sandbox.path('made')));
  });

  it('runs one change at a time, and cancelling ends git too', async () => {
    let waiting: http.IncomingMessage | undefined;
    await install(
      await serve((request) => (waiting = request)).then((url) => url.replace('pkg', 'slow')),
      'user',
      'yes',
    );
    const { socket } = await until(() => waiting);
    await assert.rejects(install('./kit', 'user', 'yes'), /Installing .* has not finished/);
    t.client.tasks[0].cancel();
    await until(() => socket.destroyed);
    assert.deepEqual(t.client.notices, []);
  });

  it('names a settings file that cannot be read', async () => {
    t.sandbox.write('.pi/settings.json', '{ broken');
    assert.match((await t.client.page('packages')).note!, /project settings cannot be read/);
  });
});

describe('Packages in an untrusted project (new pi)', () => {
  it("neither lists the project's packages nor offers to install there", async () => {
    const files = { '.pi/settings.json': '{"packages":["../kit"]}', 'kit/prompts/local.md': 'From a folder' };
    const { sandbox, client } = await startLinked('new', { files, args: ['--no-approve'] });
    assert.deepEqual((await client.page('packages')).labels, ['Install a package…']);
    await client.answer('./kit', null).pick('packages', 'Install a package');
    assert.deepEqual(
      client.questions.map(({ kind }) => kind),
      ['input', 'confirm'],
    );
    await sandbox.dispose();
  });
});
