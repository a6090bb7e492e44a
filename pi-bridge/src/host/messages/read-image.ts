import { createReadToolDefinition } from '../../pi/agent';
import type { Host } from '../lifecycle/host';
import { piSettings } from '../packages/settings';
import { currentModelId } from '../sessions/models';

/** Reads an image as pi's own tool does, scaled to what providers accept. Undefined if pi finds no image there. */
export async function readImage(host: Host, file: string): Promise<{ data: string; mimeType: string } | undefined> {
  const tool = createReadToolDefinition(host.cwd);
  // The tool only looks at its context for the model, and does without.
  const { content } = await tool.execute('attachment', { path: file }, undefined, undefined, undefined as never);
  const image = content.find((block) => block.type === 'image');
  return image && { data: image.data, mimeType: image.mimeType };
}

/** Why an image would not reach the model; undefined if it would. */
export function imageProblem(host: Host): string | undefined {
  if (piSettings(host).getBlockImages()) return "pi's settings block images";
  return host.ctx.model?.input.includes('image') ? undefined : `${currentModelId(host) ?? 'the model'} takes only text`;
}
