export interface Word {
  /** Finds the word in text, in any case. */
  inText: RegExp;
  /** Finds it in a raw line, as JSON in UTF-8. It may also hit keys and tool calls, but it misses no text. */
  inRawLine: RegExp;
}

/** A longer word is looked for in raw lines by its start. */
const RAW_PREFIX_LENGTH = 24;

export function parseWords(query: string): Word[] {
  const words = [...new Set(query.split(/\s+/))].filter((word) => word !== '');
  return words.map((word) => ({
    inText: new RegExp(escapeRegExp(word), 'iu'),
    inRawLine: new RegExp(Array.from(word).slice(0, RAW_PREFIX_LENGTH).map(rawPattern).join('')),
  }));
}

function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

function rawPattern(character: string): string {
  const forms = casesOf(character).flatMap((variant) => {
    const raw = escapeRegExp(Buffer.from(JSON.stringify(variant).slice(1, -1)).toString('latin1'));
    return variant < '\x80' ? [raw] : [raw, escapedPattern(variant)];
  });
  return `(?:${forms.join('|')})`;
}

/** pi writes other scripts as they are, but a file that went through another tool may hold \u escapes. */
function escapedPattern(character: string): string {
  const units = character.split('').map((unit) => unit.charCodeAt(0).toString(16).padStart(4, '0'));
  return units.map((hex) => `\\\\u${hex.replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`)}`).join('');
}

let basicPlane: string | undefined;

/** Upper and lower case are not all: Greek has two small sigmas, for one. So the regex engine is asked. */
function casesOf(character: string): string[] {
  const usual = [character, character.toLowerCase(), character.toUpperCase()];
  if (usual.every((form) => form === character)) return [character];
  basicPlane ??= Buffer.from(new Uint16Array(0xd800).map((_, index) => index).buffer).toString('utf16le');
  return [...new Set([...usual, ...(basicPlane.match(new RegExp(character, 'giu')) ?? [])])];
}
