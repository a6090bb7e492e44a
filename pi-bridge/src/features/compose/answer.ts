import { conversationBranches } from '../../host/conversation';
import type { PageRow, Run } from '../../palette/page';
import { editorCommands } from '../../protocol/catalog/editor';
import { dotted, oneLine, plural } from '../../protocol/text';
import type { Kit } from '../kit';
import { type CodeBlock, codeBlocksIn } from './code-blocks';

function blockRow({ language, code }: CodeBlock, index: number): PageRow {
  const copy = { copy: code, message: 'Code copied.' };
  const insert: Run = ({ surface }) => (surface.kind === 'editor' ? { insert: code } : copy);
  const fence = '`'.repeat(Math.max(2, ...new Set(code.match(/`+/g)?.map(({ length }) => length))) + 1);
  const document = { title: 'Code', text: `${fence}${language}\n${code}\n${fence}\n`, extension: 'md' };
  return {
    id: String(index),
    label: oneLine(code, 80),
    description: dotted(language, plural(code.split('\n').length, 'line')),
    text: code,
    actions: [
      { id: 'insert', title: 'Insert', role: 'primary', run: insert },
      { id: 'copy', title: 'Copy', role: 'copy', run: () => copy },
      { id: 'preview', title: 'Preview', role: 'preview', stays: true, run: () => ({ document }) },
    ],
  };
}

export function addLastAnswer({ palette, host }: Kit): void {
  const answer = (): string => {
    const text = conversationBranches(host)[0]?.find(({ speaker }) => speaker === 'assistant')?.text;
    if (text === undefined) throw new Error('pi has not answered in this session yet.');
    return text;
  };
  palette.addAction(editorCommands.lastAnswer, () => ({
    document: { title: 'Last Answer', text: answer(), extension: 'md' },
  }));
  palette.addPage({
    id: 'code',
    title: 'Code from the Last Answer',
    placeholder: 'Search code blocks',
    empty: 'The last answer has no code blocks.',
    load: () => codeBlocksIn(answer()).map(blockRow),
  });
  palette.addAction(editorCommands.codeBlocks, () => ({ open: { page: 'code' } }));
}
