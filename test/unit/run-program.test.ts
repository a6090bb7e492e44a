import assert from 'node:assert/strict';
import fs from 'node:fs';
import { outputOf, runProgram } from '../../common/src/client/run-program';
import { isRunning } from '../../common/src/storage/instances';
import { until } from '../support';
import { makeTempDir } from '../support/home';

describe('running a program', () => {
  it('gives its output, or its complaint', async () => {
    assert.equal(await outputOf('cat', [], { input: 'héllo' }), 'héllo');
    await assert.rejects(outputOf('sh', ['-c', 'echo no way >&2; exit 3']), /^Error: no way$/);
    await assert.rejects(outputOf('no-such-program', []), { code: 'ENOENT' });
  });

  it('gives up on one that takes too long or prints without end', async () => {
    await assert.rejects(runProgram('sleep', ['60'], { timeoutMs: 50 }), /took over 0.05 s/);
    await assert.rejects(runProgram('yes', []), /printed too much/);
  });

  it('ends what the program has started when it is cancelled', async () => {
    const [cwd, cancel] = [makeTempDir(), new AbortController()];
    const running = runProgram('sh', ['-c', 'sleep 60 & echo $! > pid; wait'], { cwd, signal: cancel.signal });
    const pid = await until(() => Number(fs.readFileSync(`${cwd}/pid`, 'utf8')), 'the child');
    cancel.abort(new Error('Cancelled'));
    await assert.rejects(running, /Cancelled/);
    await until(() => !isRunning(pid), 'the child to end');
    fs.rmSync(cwd, { recursive: true });
  });
});
