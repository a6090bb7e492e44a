import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { root } from './setup/run.mjs';

async function runNode(args, { live }) {
  const started = Date.now();
  const child = spawn('node', args, { cwd: root, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => {
      output += text;
      if (live) process.stdout.write(text);
    });
  }
  const [code] = await once(child, 'close');
  return { ok: code === 0, output, seconds: Math.round((Date.now() - started) / 1000) };
}

function mochaCount(output, word) {
  const summaries = stripVTControlCharacters(output).matchAll(new RegExp(`^ +(\\d+) ${word}\\b`, 'gm'));
  return Number([...summaries].at(-1)?.[1] ?? 0);
}

/** Runs the stages of `npm test` and counts. Only tests count as passed; a failed check counts as one failure. */
export class Tally {
  passed = 0;
  failed = 0;
  #failedStages = [];

  fail(stage, why, count = 1) {
    console.log(`FAILED ${stage}: ${why}`);
    this.failed += count;
    this.#failedStages.push(stage);
  }

  async check(name, args) {
    const { ok, output, seconds } = await runNode(args, { live: false });
    if (ok) console.log(`ok ${name} (${seconds} s)`);
    else this.fail(name, `\n${output}`);
    return ok;
  }

  async suite(name, args) {
    console.log(`\n${name} tests`);
    const { ok, output, seconds } = await runNode(args, { live: true });
    const failing = mochaCount(output, 'failing');
    this.passed += mochaCount(output, 'passing');
    if (ok && failing === 0) console.log(`ok ${name} (${seconds} s)`);
    else this.fail(name, failing > 0 ? `${failing} failing` : 'the run itself failed', failing || 1);
  }

  report() {
    if (this.failed > 0) console.log(`\nFailed stages: ${this.#failedStages.join(', ')}`);
    console.log(`\n${this.passed} passed, ${this.failed} failed`);
    process.exitCode = this.failed > 0 ? 1 : 0;
  }
}
