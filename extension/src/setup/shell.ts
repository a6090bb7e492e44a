export type ShellKind = 'posix' | 'fish' | 'nushell' | 'powershell' | 'cmd';

/** Undefined for a program that is no shell, such as tmux or WSL's launcher. */
export function shellKind(shellPath: string): ShellKind | undefined {
  const name = /([^/\\]*?)(\.exe)?$/.exec(shellPath.toLowerCase())?.[1] ?? '';
  if (/^(pwsh|powershell)/.test(name)) return 'powershell';
  if (name === 'nu') return 'nushell';
  if (name === 'cmd' || name === 'fish') return name;
  return /^(ba|z|da|a|m?k|t?c)?sh([-.\d]|$)/.test(name) ? 'posix' : undefined;
}

export interface Shell {
  path: string;
  kind: ShellKind;
}

/** The program of the default terminal profile if that is a shell, and otherwise the user's login shell. */
export function shellFor(profile: string, env = process.env, platform = process.platform): Shell {
  const [login, last] = platform === 'win32' ? [env.ComSpec, 'cmd.exe'] : [env.SHELL, '/bin/sh'];
  const path = [profile, login].find((program) => program && shellKind(program)) ?? last;
  return { path, kind: shellKind(path) ?? 'posix' };
}

const QUOTE: Record<ShellKind, (word: string) => string> = {
  posix: (word) => `'${word.replaceAll("'", `'\\''`)}'`,
  fish: (word) => `'${word.replace(/['\\]/g, '\\$&')}'`,
  nushell: (word) => `"${word.replace(/["\\]/g, '\\$&')}"`,
  // PowerShell also ends a string at a typographic quote.
  powershell: (word) => `'${word.replace(/['‘’‚‛]/g, '$&$&')}'`,
  // cmd expands %NAME% inside quotes too; only outside them can a percent sign be escaped.
  cmd: (word) => `"${word.replaceAll('%', '"^%"')}"`,
};

/** What marks a quoted word as a program to run, rather than a string. */
const RUN_PREFIX: Partial<Record<ShellKind, string>> = { powershell: '& ', nushell: '^' };

/** A line that makes the shell run the program with exactly these arguments. A plain name stays open to aliases. */
export function commandLine(kind: ShellKind, program: string, args: string[]): string {
  const quote = (word: string): string => (/^[\w./-]+$/.test(word) ? word : QUOTE[kind](word));
  const prefix = quote(program) === program ? '' : (RUN_PREFIX[kind] ?? '');
  return prefix + [program, ...args].map(quote).join(' ');
}
