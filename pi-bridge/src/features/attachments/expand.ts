import type { Attachment } from '../../../../common/src/protocol/attachment';
import type { Block } from '../../host/messages/user-messages';
import { describeAttachment, isAttachmentBlock } from '../../kit/attachment-text';
import { markersIn } from './marker';

export function blocksFor(marker: string, attachment: Attachment, cwd: string): Block[] {
  const { image } = attachment;
  const description: Block = { type: 'text', text: describeAttachment(marker, attachment, cwd) };
  return image ? [description, { type: 'image', ...image }] : [description];
}

/** A message without what was attached to it. */
export function typedBlocks(blocks: Block[]): Block[] {
  return blocks.filter((block, at) => at === 0 || !isAttachmentBlock(block));
}

/** What was added for `marker` to an earlier message, among the blocks of a session. */
export function blocksSentFor(marker: string, stored: Block[]): Block[] {
  const at = stored.findIndex((block) => isAttachmentBlock(block, marker));
  return at < 0 ? [] : stored.slice(at, at + (stored[at + 1]?.type === 'image' ? 2 : 1));
}

/**
 * Adds the blocks for each marker in the message that has none yet. `lookUp` knows the markers that we made.
 * Only the typed text is searched, so a marker inside an attachment brings nothing along.
 */
export function expandMarkers(blocks: Block[], lookUp: (marker: string) => Block[]): Block[] | undefined {
  const [typed, ...rest] = blocks;
  if (typed?.type !== 'text') return undefined;
  const added = markersIn(typed.text)
    .filter((marker) => !rest.some((block) => isAttachmentBlock(block, marker)))
    .flatMap(lookUp);
  return added.length > 0 ? [...blocks, ...added] : undefined;
}
