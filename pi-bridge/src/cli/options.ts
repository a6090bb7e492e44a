import { parseArgs } from 'node:util';
import { messageOf } from '../../../common/src/protocol/errors';

const FLAG = { type: 'boolean' } as const;
const VALUE = { type: 'string' } as const;
const OPTIONS = {
  steer: FLAG,
  followup: FLAG,
  insert: FLAG,
  wait: FLAG,
  abort: FLAG,
  ping: FLAG,
  list: FLAG,
  doctor: FLAG,
  page: VALUE,
  query: VALUE,
  param: { type: 'string', multiple: true },
  pick: VALUE,
  action: VALUE,
  to: VALUE,
  yes: { ...FLAG, short: 'y' },
  json: FLAG,
  timeout: VALUE,
  verbose: { ...FLAG, short: 'v' },
  help: { ...FLAG, short: 'h' },
  version: FLAG,
} as const;

type Flags = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>['values'];
type FlagName = keyof Flags;

const EVERYWHERE: FlagName[] = ['json', 'timeout', 'verbose', 'yes'];

/** What the program can be asked to do, with the flags and text that go with it. Each but `send` is itself a flag. */
const MODES = {
  ping: { flags: ['to'], text: false },
  list: { flags: [], text: false },
  doctor: { flags: [], text: false },
  abort: { flags: ['to'], text: false },
  page: { flags: ['to', 'query', 'param', 'pick', 'action', 'wait'], text: false },
  insert: { flags: ['to'], text: true },
  send: { flags: ['to', 'steer', 'followup', 'wait'], text: true },
} satisfies Record<string, { flags: FlagName[]; text: boolean }>;
export type Mode = keyof typeof MODES;

export interface Options extends Flags {
  mode: Mode;
  /** Undefined in a mode that takes no text. */
  words: string[] | undefined;
  /** Undefined waits for ever. */
  seconds: number | undefined;
}

/** No argument can hold this character, so it can hide a leading dash from the parser. */
const MASK = '\0';
const MAX_SECONDS = 2_000_000;

function parse(args: string[]): { values: Flags; positionals: string[] } {
  // Selected text, such as "- fix this", starts with a dash without being a flag.
  const masked = args.map((arg) => (/^-[^=]*\s/.test(arg) ? MASK + arg : arg));
  try {
    const parsed = parseArgs({ args: masked, options: OPTIONS, allowPositionals: true });
    const unmask = (_key: string, value: unknown): unknown =>
      typeof value === 'string' ? value.replace(MASK, '') : value;
    return JSON.parse(JSON.stringify(parsed), unmask) as typeof parsed;
  } catch (error) {
    throw new Error(`${messageOf(error).split(/\.\s/)[0] ?? ''}. See pi-inject --help.`, { cause: error });
  }
}

function secondsFor({ timeout, wait, ping }: Flags): number | undefined {
  if (timeout === undefined) return wait ? undefined : ping ? 5 : 30;
  const seconds = Number(timeout);
  if (seconds > 0 && seconds <= MAX_SECONDS) return seconds;
  throw new Error(`--timeout takes a number of seconds above 0, not "${timeout}".`);
}

/** Git Bash and MSYS2 hand `/compact` to a Windows program as `C:/Program Files/Git/compact`. */
function mayBeRewrittenCommand({ mode, words }: Options, env: NodeJS.ProcessEnv): boolean {
  return mode === 'send' && Boolean(env.MSYSTEM) && /^[A-Z]:\//i.test(words?.[0] ?? '');
}

export function readOptions(args: string[], env = process.env): Options {
  const { values, positionals } = parse(args);
  const mode = (Object.keys(MODES) as Mode[]).find((name) => name in values) ?? 'send';
  const options = { ...values, mode, words: MODES[mode].text ? positionals : undefined, seconds: secondsFor(values) };
  if (values.help || values.version) return options;

  const allowed: string[] = [mode, ...EVERYWHERE, ...MODES[mode].flags];
  const stray = Object.keys(values).find((name) => !allowed.includes(name));
  if (stray) throw new Error(mode === 'send' ? `--${stray} needs --page.` : `--${stray} does not go with --${mode}.`);
  if (values.steer && values.followup) throw new Error('--followup does not go with --steer.');
  if (positionals.length > 0 && !options.words) throw new Error(`--${mode} takes no text.`);
  if (mayBeRewrittenCommand(options, env)) {
    throw new Error("This shell turns a /command into a path. Set MSYS2_ARG_CONV_EXCL='*', or pipe a message in.");
  }
  return options;
}
