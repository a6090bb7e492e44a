import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { draftTexts } from '../support/client';
import { until } from '../support/until';
import { check } from './shared-pi';
import { piPath, runUnderWine } from './wine';

export function checkWindows(): void {
  // Windows does not rename over a file that is open, so this passes only if the rename is tried again.
  check('save a draft while its file is held open', async ({ sandbox, client }) => {
    const { sessionId } = client.state;
    await client.run('insertText', { text: 'First' });
    await client.run('saveDraft');
    await client.run('insertText', { text: 'Second' });

    const drafts = `~/.pi/command-palette/drafts/${sessionId}.json`;
    const [file, opened, saving] = [drafts, '~/opened', '~/saving'].map((name) => sandbox.path(name));
    const holder = runUnderWine(sandbox, path.join(__dirname, 'hold-file.mjs'), [file, opened, saving].map(piPath));
    await until(() => fs.existsSync(opened), 'the other process to open the file');
    sandbox.write(saving, '');
    // Also after a failure, the next check must find the file closed.
    await client.run('saveDraft').finally(() => holder);

    assert.deepEqual(draftTexts(sandbox, sessionId), ['Second', 'First']);
    const whileHeld = JSON.parse((await holder).stdout);
    assert.equal(whileHeld.drafts.length, 1, 'The open file did not hold the save back.');
  });
}
