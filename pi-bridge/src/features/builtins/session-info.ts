import { catalog } from '../../../../common/src/protocol/catalog';
import { dotted, plural } from '../../../../common/src/protocol/text';
import { sessionStats } from '../../host/internals/session';
import type { Kit } from '../../kit';
import type { PageRow } from '../../palette/page';

function counted(counts: Record<string, number>): string {
  return dotted(...Object.entries(counts).map(([what, count]) => `${count.toLocaleString('en-US')} ${what}`));
}

function facts({ host, activity }: Kit): [name: string, value: string][] {
  const { model, thinking, sessionName } = activity.state();
  const { tokens, contextUsage: context, ...stats } = sessionStats(host);
  const used =
    typeof context?.percent === 'number' ? `${context.percent.toFixed(1)}%` : 'unknown until the next reply,';
  return Object.entries({
    Name: sessionName ?? 'none',
    Model: model ?? 'none',
    'Thinking level': thinking,
    Context: context ? `${used} of ${plural(context.contextWindow, 'token')}` : 'unknown',
    Tokens: counted({
      in: tokens.input,
      out: tokens.output,
      'cache read': tokens.cacheRead,
      'cache write': tokens.cacheWrite,
    }),
    Cost: `$${stats.cost.toFixed(4)}`,
    Messages: counted({ 'from you': stats.userMessages, 'from pi': stats.assistantMessages }),
    'Tool calls': String(stats.toolCalls),
    Id: stats.sessionId,
    File: stats.sessionFile ?? 'not saved',
  });
}

function factRow([label, value]: [string, string]): PageRow {
  const copy = { copy: value, message: `Copied ${value}` };
  return {
    id: label,
    label,
    description: value,
    actions: [{ id: 'copy', title: 'Copy', role: 'primary', run: () => copy }],
  };
}

export function addSessionInfo(kit: Kit): void {
  kit.palette.addPage({
    id: 'sessionInfo',
    title: 'Session Info',
    placeholder: 'Enter copies a value',
    load: () => facts(kit).map(factRow),
  });
  kit.palette.addAction(catalog.sessionInfo, (_args, { surface }) => {
    if (surface.kind !== 'script') return { open: { page: 'sessionInfo' } };
    return {
      message: facts(kit)
        .map((fact) => fact.join(': '))
        .join('\n'),
    };
  });
}
