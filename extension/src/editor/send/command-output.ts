import type { ShellCommand } from '../shell-commands';

/** A prompt can take several lines before the command. */
const MAX_PROMPT_LINES = 5;
/** What stands right before a command on the prompt's line. */
const PROMPT_ENDS = [' ', '>', '$', '%', '#'];

export interface Output {
  text: string;
  /** `cut`: its start has scrolled away. `unsure`: the text may belong to other commands too. */
  extent: 'whole' | 'cut' | 'unsure';
}

function firstLineOf(command: string): string {
  return command.trim().split('\n')[0]?.trim() ?? '';
}

function showsCommand(line: string, start: string): boolean {
  return PROMPT_ENDS.some((mark) => `${line} `.includes(`${mark}${start} `));
}

/** The prompt's line can start with the end of the output before it, which the shell's last prompt then lacks. */
function promptIn(output: string, before: string): string {
  const isLast = (prompt: string): boolean =>
    output.includes(prompt) && !output.slice(output.lastIndexOf(prompt) + prompt.length).includes('\n');
  if (isLast(before)) return before;
  const endings = Array.from({ length: Math.min(before.length, 200) }, (_unused, length) => before.slice(-length - 1));
  return endings.findLast((ending) => isLast(`\n${ending}`)) ?? before;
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

/**
 * `shown` is the terminal's text from where VS Code thinks that the command began. That is its very top if the command
 * has scrolled away, but also if it cleared the screen. `scrollback` is the number of lines that the terminal keeps.
 */
export function outputIn(shown: string, { line, isRunning, earlier }: ShellCommand, scrollback: number): Output {
  const lines = shown.trimEnd().split(/\r?\n/);
  const start = firstLineOf(line);
  const at = lines.slice(0, MAX_PROMPT_LINES).findIndex((candidate) => showsCommand(candidate, start));
  if (at < 0) {
    const text = lines.join('\n');
    const showsEarlier = earlier
      .map(firstLineOf)
      .some((other) => lines.some((it) => /[$%#>❯] /.test(it) && it.trimEnd().endsWith(` ${other}`)));
    return { text, extent: lines.length >= scrollback && !showsEarlier ? 'cut' : 'unsure' };
  }

  const before = [...lines.slice(0, at), lines[at]?.slice(0, lines[at].lastIndexOf(start))].join('\n').trim();
  const output = lines.slice(at + line.trim().split('\n').length).join('\n');
  const prompt = promptIn(`\n${output}`, before);
  const text = isRunning ? output : withoutPrompts(output, prompt);
  // Another command after this one means that VS Code has lost track, as it does in a reload of the window.
  const showsLater = prompt.length > 1 && `\n${text}`.includes(`\n${prompt} `);
  return showsLater ? { text: lines.join('\n'), extent: 'unsure' } : { text, extent: 'whole' };
}
