export type ShellKind = 'posix' | 'fish' | 'nushell' | 'powershell' | 'cmd';

export function shellKind(shellPath: string): ShellKind {
  const name = /([^/\\]*?)(\.exe)?$/.exec(shellPath.toLowerCase())?.[1];
  if (name === 'pwsh' || name === 'powershell') return 'powershell';
  if (name === 'nu') return 'nushell';
  return name === 'cmd' || name === 'fish' ? name : 'posix';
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
