import { editorCommands } from '../../../../common/src/protocol/catalog/editor';
import { dotted, oneLine, plural } from '../../../../common/src/protocol/text';
import { lastReply } from '../../host/messages/last-reply';
import type { Kit } from '../../kit';
import type { PageRow, Run } from '../../palette/page';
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
  const answer = (): { text: string; caveat?: string } => {
    const reply = lastReply(host);
    if (!reply) throw new Error('pi has not answered in this session yet.');
    return reply;
  };

  palette.addAction(editorCommands.lastAnswer, () => {
    const { text, caveat } = answer();
    return { document: { title: 'Last Answer', text, extension: 'md' }, message: caveat };
  });
  palette.addPage({
    id: 'code',
    title: 'Code from the Last Answer',
    placeholder: 'Search code blocks',
    empty: 'The last answer has no code blocks.',
    load({ note }) {
      const { text, caveat } = answer();
      if (caveat) note(caveat);
      return codeBlocksIn(text).map(blockRow);
    },
  });
  palette.addAction(editorCommands.codeBlocks, () => ({ open: { page: 'code' } }));
}
