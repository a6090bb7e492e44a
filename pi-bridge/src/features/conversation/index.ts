import { catalog } from '../../../../common/src/protocol/catalog';
import type { Outcome } from '../../../../common/src/protocol/interaction';
import { dotted, oneLine, printable, relativeTime } from '../../../../common/src/protocol/text';
import { conversationBranches, type Point } from '../../host/messages/conversation';
import type { Kit } from '../../kit';
import type { EditorFiller } from '../../kit/fill-editor';
import type { PageAction, PageRow } from '../../palette/page';
import { Moves } from './moves';

const SPEAKERS: Record<Point['speaker'], string> = { user: 'you', assistant: 'pi', summary: 'summary' };
const EMPTY = 'This session has no messages yet.';

function pointRow(
  { id, speaker, text, time, label }: Point,
  branch: number,
  action: Omit<PageAction, 'role'>,
): PageRow {
  const preview = (): Outcome => ({ document: { title: 'Message', text: printable(text), extension: 'md' } });
  return {
    id,
    label: oneLine(text, 80),
    description: dotted(SPEAKERS[speaker], relativeTime(time), label),
    group: branch === 0 ? 'Current branch' : `Other branch ${branch}`,
    text,
    actions: [
      { ...action, role: 'primary' },
      { id: 'preview', title: 'Preview', role: 'preview', stays: true, run: preview },
    ],
  };
}

export function addConversation(kit: Kit, drafts: EditorFiller): void {
  const { palette, host } = kit;
  const moves = new Moves(kit, drafts);

  palette.addPage({
    id: 'fork',
    title: 'Fork',
    placeholder: 'Start a new session from before this message',
    empty: EMPTY,
    load: () =>
      conversationBranches(host).flatMap((points, branch) =>
        points
          .filter(({ speaker }) => speaker === 'user')
          .map((point) =>
            pointRow(point, branch, { id: 'fork', title: 'Fork', run: (context) => moves.fork(context, point) }),
          ),
      ),
  });
  palette.addPage({
    id: 'tree',
    title: 'Tree',
    placeholder: 'Go on from this message, in the same session',
    empty: EMPTY,
    load: () =>
      conversationBranches(host).flatMap((points, branch) =>
        points.map((point, at) => ({
          ...pointRow(point, branch, { id: 'go', title: 'Go', run: (context) => moves.goTo(context, point) }),
          current: branch === 0 && at === 0,
        })),
      ),
  });
  for (const spec of [catalog.fork, catalog.tree]) {
    palette.addAction(spec, () => ({ open: { page: spec.id } }));
    palette.addSlashCommand({ name: spec.id, run: (query) => ({ open: { page: spec.id, query } }) });
  }

  palette.addAction(catalog.clone, ({ whenBusy }, context) => moves.clone(context, whenBusy));
  palette.addSlashCommand({ name: 'clone', run: (_args, context) => moves.clone(context) });
}
