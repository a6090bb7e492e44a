export interface CodeBlock {
  language: string;
  code: string;
}

/** A fence may stand in a quote or a list item, whose marks come before it. */
const OPENING = /^((?:[ \t>]|[-*+] |\d{1,9}[.)] )*)(`{3,}(?=[^`]*$)|~{3,})[ \t]*(\S*)/;

/** The fenced blocks of a Markdown text, with their tabs. One that was cut off runs to the end. */
export function codeBlocksIn(markdown: string): CodeBlock[] {
  const blocks: { language: string; lines: string[] }[] = [];
  let open: { margin: RegExp; closing: RegExp } | undefined;
  for (const line of markdown.split(/\r?\n/)) {
    if (open) {
      const content = line.replace(open.margin, '');
      if (open.closing.test(content)) open = undefined;
      else blocks.at(-1)?.lines.push(content);
      continue;
    }
    const [, marks = '', fence, language = ''] = OPENING.exec(line) ?? [];
    if (fence === undefined) continue;
    const margin = new RegExp(`^[ \\t${marks.includes('>') ? '>' : ''}]{0,${marks.length}}`);
    open = { margin, closing: new RegExp(`^ {0,3}${fence}+\\s*$`) };
    blocks.push({ language, lines: [] });
  }
  return blocks.map(({ language, lines }) => ({ language, code: lines.join('\n') })).filter(({ code }) => code.trim());
}
