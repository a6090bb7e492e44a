const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const LETTER_U = 0x75;
const AFTER_BACKSLASH = -1;

/** Once a line has kept this much, its other strings are cut short. */
const TEXT_BUDGET = 3 * 1024 * 1024;
const SHORT_STRING = 2048;
const CAPACITY = 4 * 1024 * 1024;

/** Collects one line of any length in bounded memory, by cutting its long JSON strings and keeping its structure. */
export class LongLine {
  private readonly kept = Buffer.allocUnsafe(CAPACITY);
  private length = 0;
  private inString = false;
  private stringLimit = 0;
  /** AFTER_BACKSLASH, or how many hex digits of an escape are still to come. */
  private escape = 0;
  private cutting = false;

  constructor(private readonly wantsText: boolean) {}

  add(bytes: Buffer): void {
    for (let at = 0; at < bytes.length && this.length < CAPACITY; at++) {
      if (this.cutting) at = this.skipString(bytes, at);
      const byte = bytes[at];
      if (byte !== undefined) this.keep(byte);
    }
  }

  /** Empty when even the structure did not fit. */
  toRawLine(): string {
    return this.length < CAPACITY ? this.kept.toString('latin1', 0, this.length) : '';
  }

  private keep(byte: number): void {
    this.kept[this.length++] = byte;
    if (this.escape === AFTER_BACKSLASH) this.escape = byte === LETTER_U ? 4 : 0;
    else if (this.escape > 0) this.escape--;
    else if (byte === BACKSLASH) this.escape = AFTER_BACKSLASH;
    else if (byte === QUOTE) {
      this.inString = !this.inString;
      // Never all that is left, so that an image cannot crowd out the text after it.
      const share = this.wantsText ? Math.ceil((TEXT_BUDGET - this.length) * 0.75) : 0;
      this.stringLimit = this.length + Math.max(share, SHORT_STRING);
    }
    this.cutting = this.inString && this.escape === 0 && this.length >= this.stringLimit;
  }

  /** The index of the closing quote, or the end of the bytes. */
  private skipString(bytes: Buffer, start: number): number {
    let from = this.escape === AFTER_BACKSLASH ? start + 1 : start;
    for (;;) {
      const quote = bytes.indexOf(QUOTE, from);
      const end = quote < 0 ? bytes.length : quote;
      let run = end;
      while (run > from && bytes[run - 1] === BACKSLASH) run--;
      this.escape = (end - run) % 2 === 1 ? AFTER_BACKSLASH : 0;
      if (quote < 0 || this.escape === 0) return end;
      from = quote + 1;
    }
  }
}
