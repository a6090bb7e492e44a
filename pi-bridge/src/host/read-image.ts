import { createReadToolDefinition } from '@mariozechner/pi-coding-agent';
import type { Host } from './host';

/** Reads an image as pi's own tool does, scaled to what providers accept. Undefined if pi finds no image there. */
export async function readImage(host: Host, file: string): Promise<{ data: string; mimeType: string } | undefined> {
  const tool = createReadToolDefinition(host.cwd);
  // The tool only looks at its context for the model, and does without.
  const { content } = await tool.execute('attachment', { path: file }, undefined, undefined, undefined as never);
  const image = content.find((block) => block.type === 'image');
  return image && { data: image.data, mimeType: image.mimeType };
}
