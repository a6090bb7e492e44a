import type { Attachment } from '../../../../common/src/protocol/attachment';
import { messageOf } from '../../../../common/src/protocol/errors';
import { showOnlyTyped } from '../../host/internals/recall';
import { imageProblem } from '../../host/messages/read-image';
import { type Block, rewriteUserMessages, storedUserMessages } from '../../host/messages/user-messages';
import { notifyInTerminal } from '../../host/terminal/terminal';
import type { Kit } from '../../kit';
import type { MarkerConsent } from './consent';
import { blocksFor, blocksSentFor, expandMarkers, typedBlocks } from './expand';
import { loadMarker } from './store';

/** Adds the text behind each marker as a message goes to the model, and keeps it out of what pi shows. */
export function expandInMessages({ host }: Kit, consent: MarkerConsent): void {
  const recalled = showOnlyTyped(host, typedBlocks);
  const warn = (message: string): void => notifyInTerminal(host, { message, level: 'warning' });

  const stored = (marker: string): Block[] => {
    const attachment = loadMarker(marker)?.attachment;
    if (!attachment) throw new Error('nothing is stored for it');
    const origin = consent.foreignOrigin(marker);
    if (origin) throw new Error(`it was made in ${origin}`);
    const problem = attachment.image && imageProblem(host);
    if (!problem) return blocksFor(marker, attachment, host.cwd);
    warn(`${marker} went without its image: ${problem}.`);
    return blocksFor(marker, withoutImage(attachment, problem), host.cwd);
  };

  const lookUp = (marker: string, sentAt: number): Block[] => {
    if (consent.isQuoted(marker, sentAt)) {
      warn(`${marker} went as plain text: it came from a script.`);
      return [];
    }
    try {
      return stored(marker);
    } catch (error) {
      const sentBefore = blocksSentFor(marker, [...storedUserMessages(host), recalled()].flat());
      if (sentBefore.length === 0) warn(`${marker} went as plain text: ${messageOf(error)}`);
      return sentBefore;
    }
  };
  rewriteUserMessages(host, (blocks, sentAt) => expandMarkers(blocks, (marker) => lookUp(marker, sentAt)));
}

function withoutImage(attachment: Attachment, problem: string): Attachment {
  return { ...attachment, image: undefined, source: `an image that was left out: ${problem}` };
}
