import { isListening, ping } from '../../../common/src/client/ping';
import { suspendedAmong } from '../../../common/src/client/suspended';
import { messageOf } from '../../../common/src/protocol/errors';
import type { InstanceRecord } from '../../../common/src/protocol/record';
import { oneLine } from '../../../common/src/protocol/text';
import { PRODUCT_VERSION } from '../../../common/src/protocol/version';
import { describePi, readInstances } from '../../../common/src/storage/instances';
import { choosePi, type FoundPi } from './choose-pi';
import { HELP } from './help';
import { type Options, readOptions } from './options';
import { print, type Report, toJson } from './output';
import { readText, type Text } from './text';

const MAX_LINE_LENGTH = 2000;

/** Held until the end, because a failure has one line, and that must name the cause. */
let targetNote: string | undefined;

function say(message: string): Promise<void> {
  return print(process.stderr, `pi-inject: ${oneLine(message, MAX_LINE_LENGTH)}`);
}

/** A record that a killed pi left must not tie with a running pi, or come before it. */
async function withoutLeftovers(pis: InstanceRecord[]): Promise<InstanceRecord[]> {
  if (pis.length < 2) return pis;
  const listening = await Promise.all(pis.map(isListening));
  return pis.filter((_pi, index) => listening[index]);
}

async function findPis(): Promise<FoundPi[]> {
  const records = await withoutLeftovers(readInstances().local);
  const suspended = await suspendedAmong(records.map(({ pid }) => pid));
  return records.map((record) => ({ ...record, isSuspended: suspended.includes(record.pid) }));
}

/** The WebSocket client loads only where it is used, which keeps `--ping` quick. */
async function perform(options: Options, input: Text | undefined): Promise<Report> {
  if (options.mode === 'doctor') return (await import('./doctor')).doctor();
  const pis = await findPis();
  if (options.mode === 'list') return (await import('./list')).listPis(pis);

  const { pi, lastResort } = choosePi(pis, {
    to: options.to,
    socket: process.env.PI_INJECTOR_SOCKET,
    cwd: process.cwd(),
  });
  if (lastResort || options.verbose) targetNote = `Using ${lastResort ? 'the only pi, ' : ''}${describePi(pi)}.`;
  if (options.mode !== 'ping') return (await import('./drive')).drive(pi, options, input);
  await ping(pi);
  return { text: 'pong', json: { pid: pi.pid, cwd: pi.cwd } };
}

function timeOut({ seconds, words }: Options): Promise<never> {
  const caution = words ? ' If pi had already taken or queued it, it goes on there.' : '';
  return new Promise((_resolve, reject) => {
    if (seconds)
      setTimeout(reject, seconds * 1000, new Error(`Timed out after ${seconds} s waiting for pi.${caution}`));
  });
}

async function main(): Promise<void> {
  const options = readOptions(process.argv.slice(2));
  if (options.help || options.version) return print(process.stdout, options.help ? HELP : PRODUCT_VERSION);
  const input = options.words && (await readText(options.words));
  const { text, json, notes = [], problem } = await Promise.race([perform(options, input), timeOut(options)]);
  await print(process.stdout, options.json ? toJson(json) : text);
  if (problem) throw new Error(problem);
  for (const note of [targetNote, ...notes]) if (note) await say(note);
}

main().then(
  () => process.exit(0),
  (error: unknown) => say(`${messageOf(error)} ${targetNote ?? ''}`).finally(() => process.exit(1)),
);
