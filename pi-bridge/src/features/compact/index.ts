import { catalog } from '../../../../common/src/protocol/catalog';
import { plural } from '../../../../common/src/protocol/text';
import { assertCompactable, compact } from '../../host/sessions/compaction';
import { notifyInTerminal } from '../../host/terminal/terminal';
import type { Kit } from '../../kit';
import { whenIdle } from '../../kit/when-idle';

/** pi's own `/compact` has cleared the prompt by the time it fails. */
function keepTypedInstructions({ palette, host, runs }: Kit): void {
  let typed = '';
  host.onPi('session_before_compact', ({ customInstructions }) => {
    const line = customInstructions ? `/compact ${customInstructions}` : '';
    typed = [...palette.protectedTexts.values()].includes(line) ? '' : line;
  });
  host.onPi('session_compact', () => void (typed = ''));
  host.on('change', () => {
    if (!typed || runs.doing === 'compacting') return;
    void palette.environment.keep([typed]).then((message) => notifyInTerminal(host, { message, level: 'info' }));
    typed = '';
  });
}

export function addCompact(kit: Kit): void {
  const { palette, host } = kit;
  palette.addAction(catalog.compact, ({ instructions, whenBusy }, context) => {
    if (instructions) context.protect(`/compact ${instructions}`);
    return whenIdle(kit, context, { title: 'Compact', whenBusy }, () => {
      assertCompactable(host);
      context.inBackground('Compacting the conversation', async (cancelled) => ({
        message: `Compacted the conversation from ${plural(await compact(host, instructions, cancelled), 'token')}.`,
      }));
      return {};
    });
  });
  keepTypedInstructions(kit);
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
