import type { Host } from './host';

/** The latest words of the model on the current branch, passing over steps that only call tools. */
export function lastAnswer(host: Host): string | undefined {
  for (const entry of host.ctx.sessionManager.getBranch().toReversed()) {
    if (entry.type !== 'message' || entry.message.role !== 'assistant') continue;
    const text = entry.message.content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n\n');
    if (text.trim()) return text;
  }
  return undefined;
}
