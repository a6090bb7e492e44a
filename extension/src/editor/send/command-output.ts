import type { ShellCommand } from '../shell-commands';

/** A prompt can take several lines before the command. */
const MAX_PROMPT_LINES = 5;

export interface Output {
  text: string;
  /** The terminal no longer has the command's line, and so not the start of its output either. */
  isCut: boolean;
}

/** Takes off the shell's last prompt, and those of any empty or abandoned lines before it. */
function withoutPrompts(output: string, prompt: string): string {
  let text = output;
  for (let isLast = true; prompt; isLast = false) {
    const at = text.lastIndexOf(prompt);
    const typed = text.slice(at + prompt.length);
    if (at < 0 || typed.includes('\n') || (!isLast && !/^ *$|\^C *$/.test(typed))) break;
    text = text.slice(0, at).trimEnd();
  }
  return text;
}

/** `shown` is the terminal's text from the command's prompt on, or all of it if that has scrolled away. */
export function outputIn(shown: string, { line, isRunning }: ShellCommand): Output {
  const lines = shown.trimEnd().split(/\r?\n/);
  const typed = line.trim().split('\n');
  const start = typed[0]?.trim() ?? '';
  // Some prompts end in a sign with no space after it.
  const at = lines
    .slice(0, MAX_PROMPT_LINES)
    .findIndex((candidate) => [' ', '>', '$', '%', '#'].some((mark) => `${candidate} `.includes(`${mark}${start} `)));
  if (at < 0) return { text: lines.join('\n'), isCut: true };

  const before = [...lines.slice(0, at), lines[at]?.slice(0, lines[at].lastIndexOf(start))].join('\n').trim();
  const last = lines.at(-1)?.trim() ?? '';
  // The line of a prompt can start with the end of the output before it.
  const prompt = last && at === 0 && before.endsWith(last) ? last : before;
  const output = lines.slice(at + typed.length).join('\n');
  return { text: isRunning ? output : withoutPrompts(output, prompt), isCut: false };
}
