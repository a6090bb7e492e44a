import { catalog } from '../../../../common/src/protocol/catalog';
import type { Outcome } from '../../../../common/src/protocol/interaction';
import { setThinkingLevel, thinkingLevels } from '../../host/sessions/models';
import type { Kit } from '../../kit';

export function addThinking({ palette, host }: Kit): void {
  const thinking = (level: string | undefined): Outcome => {
    if (level === undefined) return { open: { page: 'thinking' } };
    setThinkingLevel(host, level);
    return { message: `Thinking level: ${level}` };
  };

  palette.addPage(
    {
      id: 'thinking',
      title: 'Thinking',
      placeholder: 'Set the thinking level',
      load: () => {
        const { supported, current } = thinkingLevels(host);
        return supported.map((level) => ({
          id: level,
          label: level,
          description: supported.length === 1 ? 'the only level this model supports' : undefined,
          current: level === current,
          actions: [{ id: 'set', title: 'Set', role: 'primary', run: () => thinking(level) }],
        }));
      },
    },
    { order: 110, description: 'Set the thinking level' },
  );
  palette.addAction(catalog.thinking, ({ level }) => thinking(level));
  palette.addSlashCommand({ name: 'thinking', run: (args) => thinking(args || undefined) });
}
