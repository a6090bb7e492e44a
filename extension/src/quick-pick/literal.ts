/** Breaks the syntax by which VS Code would turn text into an icon, `$(name)`, or a command link, `[x](command:y)`. */
export function literal(text: string): string {
  return text.replace(/([$\]])\(/g, '$1\u200b(');
}
