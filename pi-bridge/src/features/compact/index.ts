import { assertCompactable, compact } from '../../host/compaction';
import { catalog } from '../../protocol/catalog';
import { plural } from '../../protocol/text';
import type { Kit } from '../kit';
import { whenIdle } from '../when-idle';

export function addCompact(kit: Kit): void {
  const { palette, host } = kit;
  palette.addAction(catalog.compact, ({ instructions, whenBusy }, context) =>
    whenIdle(kit, context, { title: 'Compact', whenBusy }, () => {
      assertCompactable(host);
      context.inBackground('Compacting the conversation', async (cancelled) => ({
        message: `Compacted the conversation from ${plural(await compact(host, instructions, cancelled), 'token')}.`,
      }));
      return {};
    }),
  );
  palette.addRootAction(catalog.compact, {
    order: 20,
    label: 'Session: Compact',
    description: 'Summarise the conversation to free context',
  });
  palette.addSlashCommand({
    name: 'compact',
    run: (args, context) => palette.call(catalog.compact.id, { instructions: args || undefined }, context),
  });
}
