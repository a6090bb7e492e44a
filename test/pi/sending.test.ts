import assert from 'node:assert/strict';
import fs from 'node:fs';
import { listUnsaved, saveFiles } from '../../common/src/protocol/editor-window';
import { draftTexts, forEachLine, sharedPi } from '../support';

const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';
const FILES = {
  'src/app.ts': 'SAVED CONTENTS',
  'src/my notes.md': 'notes',
  'shot.png': Buffer.from(PNG, 'base64'),
  'fake.png': 'not an image',
  'deploy/prod/.env': 'KEY=1',
  '~/.pi/agent/prompts/explain.md': '---\ndescription: Explains\n---\nExplain $@.',
  '~/.pi/agent/skills/audit/SKILL.md': '---\nname: audit\ndescription: Audits code\n---\nAudit it.',
};

forEachLine('sending from an editor', (line) => {
  const linked = sharedPi(line, { files: FILES, settings: { defaultModel: 'alpha-large', enabledModels: [] } });
  const whole = (file: string) => ({ path: linked.sandbox.path(file), parts: [{}] });
  const submit = (...attachments: object[]) => linked.client.run('attach', { submit: true, attachments });

  describe('files', () => {
    it('go as paths, and images as images', async () => {
      await submit(whole('src/app.ts'), whole('src'), whole('shot.png'));
      const { userTexts, body, raw } = await linked.sandbox.model.waitForRequest();
      assert.deepEqual(userTexts[0].replace(/#\w{8}/g, '').split('\n'), [
        '[src/app.ts] [src/] [shot.png]',
        '<attachment for="[src/app.ts]" path="src/app.ts" />',
        '<attachment for="[src/]" path="src/" />',
        '<attachment for="[shot.png]" path="shot.png" />',
      ]);
      assert.equal(body.messages.at(-1).content.at(-1).image_url.url, `data:image/png;base64,${PNG}`);
      assert.ok(!raw.includes('SAVED CONTENTS'));
    });

    it('are refused, with the cause, when missing, not an image or too large', async () => {
      const { sandbox } = linked;
      fs.truncateSync(sandbox.write('huge.png', ''), 21 * 2 ** 20);
      await assert.rejects(submit(whole('src/app.ts'), whole('gone.ts')), /gone\.ts: it does not exist/);
      await assert.rejects(submit(whole('fake.png')), /fake\.png: pi cannot read it as an image/);
      await assert.rejects(submit(whole('huge.png')), /huge\.png: it is over 20 MiB/);
      await assert.rejects(submit({ name: 'log', parts: [{ text: 'x'.repeat(9 * 2 ** 20) }] }), /limit is 8 MiB/);
      assert.equal(sandbox.model.requests.length, 0);
    });

    it('that look secret ask first on every route, and a no sends and stores nothing', async () => {
      const { sandbox, client, pi } = linked;
      const env = sandbox.path('deploy/prod/.env');
      fs.symlinkSync(env, sandbox.path('harmless.txt'));
      fs.rmSync(sandbox.path('~/.pi/palette/attachments'), { recursive: true, force: true });
      const secrets: [object, string][] = [
        [{ path: env, parts: [{ lines: [1, 1], text: 'KEY=1' }] }, 'deploy/prod/.env'],
        [whole('harmless.txt'), 'harmless.txt'],
        [whole('deploy'), 'deploy/prod/.env'],
        [{ name: 'workspace', kind: 'problems', parts: [{ path: env, text: '1 | KEY=1' }] }, 'deploy/prod/.env'],
        [{ name: 'terminal', parts: [{ text: '--- a/.env\n+++ b/.env\n+KEY=2' }] }, '.env'],
        [{ name: 'terminal', mentions: ['~/.npmrc'], parts: [{ text: '$ cat ~/.npmrc' }] }, '~/.npmrc'],
      ];
      for (const [attachment, name] of secrets) {
        for (const route of [{}, { submit: true }, { askForPrompt: true }]) {
          const attachments = [whole('src/app.ts'), attachment];
          assert.deepEqual(await client.answer(null).run('attach', { ...route, attachments }), { cancelled: true });
          assert.equal(client.questions.pop()?.title, `${name} may hold secrets. Send it to pi?`);
        }
      }
      assert.deepEqual([pi.editorText(), sandbox.model.requests], ['', []]);
      assert.ok(!fs.existsSync(sandbox.path('~/.pi/palette/attachments')));
      client.answer('Send');
      await submit(secrets[0][0]);
      await sandbox.model.waitForRequest('KEY=1');
    });

    it('with unsaved changes are offered for saving, if the message refers to them', async () => {
      const { sandbox, client } = linked;
      const [app, notes] = [sandbox.path('src/app.ts'), sandbox.path('src/my notes.md')];
      const saved: string[][] = [];
      client.link.channel.onRequest(listUnsaved, () => [app, notes]);
      client.link.channel.onRequest(saveFiles, ({ files }) => {
        if (files.includes(app)) throw new Error('VS Code could not save src/app.ts.');
        return (saved.push(files), null);
      });
      await assert.rejects(client.answer('Fix app.ts', 'save').run('send'), /could not save.*under Drafts/);
      assert.ok((await client.answer(null).run('send', { text: 'Fix @src/app.ts' })).cancelled);
      assert.deepEqual([sandbox.model.requests, draftTexts(sandbox)], [[], ['Fix app.ts']]);

      client.answer('save');
      await submit(whole('src/my notes.md'));
      assert.equal(client.questions.at(-1)?.title, 'Unsaved changes in src/my notes.md');
      await client.answer('send').run('send', { text: 'Read my notes.md as it is', deliverAs: 'followUp' });
      await client.run('send', { text: 'Something else', deliverAs: 'followUp' });
      await sandbox.model.waitForRequest('Something else');
      assert.deepEqual(saved, [[notes]]);
    });
  });

  describe('Compose', () => {
    const compose = async (typed: string) => {
      linked.pi.paste(typed);
      await linked.pi.waitForEditor(typed);
      const { text: base, edit } = (await linked.client.run('compose')).document!;
      assert.equal(base, typed);
      return (kind: 'save' | 'send', text: string, from = base) =>
        linked.client.run(edit![kind]!.action, { ...edit![kind]!.args, text, base: from });
    };

    it("saves into pi's editor, and makes a draft only of text that changed there", async () => {
      const { pi, sandbox } = linked;
      const run = await compose('Start');
      await run('save', 'Start\r\n\tmore');
      await run('save', 'Third', 'Start\r\n\tmore');
      await pi.waitForEditor('Third');
      assert.deepEqual(draftTexts(sandbox), []);
      pi.type(' typed');
      await pi.waitForEditor('Third typed');
      assert.match((await run('save', 'Fourth', 'Third')).message!, /saved under Drafts/);
      await pi.waitForEditor('Fourth');
      assert.deepEqual(draftTexts(sandbox), ['Third typed']);
    });

    it("sends the exact text, and empties pi's editor", async () => {
      const { pi, sandbox } = linked;
      const run = await compose('Start');
      await run('send', 'Start\n\tindented');
      assert.deepEqual((await sandbox.model.waitForRequest()).userTexts, ['Start\n\tindented']);
      await pi.waitForEditor('');
      assert.deepEqual(draftTexts(sandbox), []);
    });

    it('runs a template, and keeps what was typed in the terminal meanwhile', async () => {
      const { pi, sandbox } = linked;
      const run = await compose('Start');
      pi.type(' typed');
      await pi.waitForEditor('Start typed');
      assert.match((await run('send', '/explain\nthis')).message!, /^Delivered.*under Drafts/);
      await sandbox.model.waitForRequest('Explain this.');
      assert.deepEqual(draftTexts(sandbox), ['Start typed']);
    });

    it('changes nothing when the prompt is empty or names no command', async () => {
      const run = await compose('Start');
      await assert.rejects(run('send', ' \n'), /empty/);
      await assert.rejects(run('send', '/explian this'), /The nearest is \/explain/);
      assert.deepEqual([linked.pi.editorText(), linked.sandbox.model.requests], ['Start', []]);
    });

    it('completes skills and templates', async () => {
      const { rows } = await linked.client.page('completions');
      const groupOf = (label: string) => rows.find((row) => row.label === label)?.group;
      assert.deepEqual(['/explain', '/skill:audit'].map(groupOf), ['template', 'skill']);
    });
  });

  describe('the last answer', () => {
    it('opens as Markdown, and its code blocks are inserted or copied', async () => {
      const { client, sandbox, pi } = linked;
      await assert.rejects(client.run('lastAnswer'), /has not answered/);
      const text = 'Try:\n\n```go\nfunc a() {\n\treturn\n}\n```\n\n1. Then\n   ```sh\n   go test\n   ```';
      sandbox.model.next({ text, toolCalls: [{ name: 'read', arguments: { path: 'src/app.ts' } }] }, { error: 'Down' });
      await client.run('send', { text: 'How?' });
      await pi.waitFor('Down');
      assert.deepEqual((await client.run('lastAnswer')).document, { title: 'Last Answer', text, extension: 'md' });
      assert.deepEqual(await client.pick('code', 'func a'), { insert: 'func a() {\n\treturn\n}' });
      assert.equal((await client.pick('code', 'go test', 'copy')).copy, 'go test');
    });
  });
});
