import { printable } from '../../../common/src/protocol/text';

/** The text as pi's editor would hand it back. */
export function throughEditor(text: string): string {
  return printable(text).replaceAll('\t', '    ');
}
