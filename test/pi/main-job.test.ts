import assert from 'node:assert/strict';
import { draftTexts, forEachLine, onBothLines, startLinked } from '../support';

forEachLine('the main job', (line) => {
  onBothLines(
    'keeps half a prompt through a model switch, a resume, a draft, a compaction and a selection',
    async () => {
      const { sandbox, pi, client } = await startLinked(line);
      const earlier = sandbox.writeSession({ name: 'Checkout bug', messages: ['Why?', 'Because.', 'And?', 'So.'] });
      const half = 'Half a prompt\nover two lines';
      pi.paste(half);
      await pi.waitForEditor(half);

      await client.pick('sessions', 'Checkout bug');
      await client.waitForState({ sessionId: earlier.id });
      await pi.waitFor('Because.');
      await client.pick('models', 'mock/m3');
      await client.waitForState({ model: 'mock/m3' });
      assert.equal(pi.editorText(), half);

      await client.run('saveDraft');
      await pi.waitForEditor('');
      assert.deepEqual(draftTexts(sandbox, earlier.id), [half]);
      await client.run('restoreDraft');
      await pi.waitForEditor(half);

      await client.run('compact');
      await client.waitForNotice('Compacted');
      const text = '\tif (a)\r\n\t\treturn;';
      const attachment = {
        path: sandbox.path('src/app.ts'),
        language: 'typescript',
        parts: [{ lines: [10, 24], text }],
      };
      await client.run('attach', { attachments: [attachment] });
      await pi.waitForEditor(/^Half a prompt\nover two lines \[src\/app\.ts:10-24#\w+\]$/);

      pi.keys('Enter');
      const request = await sandbox.model.waitForRequest(half);
      assert.equal(request.body.model, 'm3');
      assert.ok(
        request.userTexts
          .at(-1)!
          .endsWith(`path="src/app.ts" lines="10-24" language="typescript">\n${text}\n</attachment>`),
      );
      await sandbox.dispose();
    },
  );
});
