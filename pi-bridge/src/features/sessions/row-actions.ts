import type { SessionSummary } from '../../history';
import type { Kit } from '../../kit';
import type { PageAction } from '../../palette/page';
import { cloneHere } from './clone';
import { type CountDrafts, deleteSession } from './delete';
import { preview } from './preview';
import { rename } from './rename';
import { resume } from './resume';

export type RowActions = (session: SessionSummary) => PageAction[];

function previewAction(session: SessionSummary): PageAction {
  return { id: 'preview', title: 'Preview', role: 'preview', stays: true, run: () => preview(session) };
}

export function resumeActions(kit: Kit, countDrafts: CountDrafts): RowActions {
  return (session) => [
    { id: 'resume', title: 'Resume', role: 'primary', run: (context) => resume(kit, context, session) },
    previewAction(session),
    {
      id: 'rename',
      title: 'Rename',
      role: 'secondary',
      icon: 'edit',
      stays: true,
      run: (context) => rename(kit, context, session),
    },
    {
      id: 'delete',
      title: 'Delete',
      role: 'delete',
      stays: true,
      run: (context) => deleteSession(kit, context, session, countDrafts),
    },
  ];
}

export function cloneActions(kit: Kit): RowActions {
  return (session) => [
    { id: 'clone', title: 'Clone Here', role: 'primary', run: (context) => cloneHere(kit, context, session) },
    previewAction(session),
  ];
}
