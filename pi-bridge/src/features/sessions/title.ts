import type { SessionSummary } from '../../history';
import { ATTACHMENT_OPENING } from '../../protocol/attachment';
import { oneLine } from '../../protocol/text';

export function sessionTitle({ name, firstMessage }: SessionSummary): string {
  return oneLine(name ?? firstMessage.split(ATTACHMENT_OPENING)[0] ?? '', 80) || '(no messages)';
}
