import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { statSessionFile } from '../../pi-bridge/src/history/files';
import { startLinked, until } from '../support';

const COPIES = 500;

describe('a history of 10 GB', () => {
  it('shows its first rows while it loads, in flat memory, and stops when the page closes', async () => {
    const { sandbox, pi, client } = await startLinked('new');
    const session = sandbox.writeSession({ messages: Array(2000).fill('word '.repeat(2000)) }).path;
    // Links, so that pi has 10 GB to read and the disk holds 20 MB.
    for (let copy = 1; copy < COPIES; copy++) fs.linkSync(session, path.join(path.dirname(session), `${copy}.jsonl`));
    // A file that has only just changed is not cached.
    await until(() => statSessionFile(path.dirname(session), '1.jsonl')?.stamp, 'the files to settle');
    const megabytes = () => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pi.pid)])) / 1024;
    const before = megabytes();

    const search = () => client.link.search({ view: 'huge', page: 'sessions' });
    const partial = await until(async () => {
      const page = await search();
      return page.total >= 25 && page;
    }, 'half a gigabyte to be listed');
    assert.ok(partial.loading && partial.total < COPIES);
    assert.ok(megabytes() - before < 100, `pi grew by ${megabytes() - before} MB`);

    // What was read is cached when the listing ends, for whatever reason.
    client.link.close('huge');
    const cache = sandbox.path('~/.pi/palette/cache/sessions');
    const file = await until(() => fs.readdirSync(cache).find((name) => !/\.\d+$/.test(name)), 'the cache');
    const cached = fs.readFileSync(path.join(cache, file), 'utf8').split('.jsonl').length - 1;
    assert.ok(cached >= 25 && cached < COPIES, `${cached} sessions were read`);
    await sandbox.dispose();
  });
});
