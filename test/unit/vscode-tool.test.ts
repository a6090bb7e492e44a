import assert from 'node:assert/strict';
import { vscodeTool } from '../../pi-bridge/src/features/editor-context/tool';

describe('the vscode tool while each edit needs approval', () => {
  it('passes on what only reads, and refuses what edits', async () => {
    const channel: any = { request: async (_method: unknown, { op }: any) => [`ran ${op}`] };
    const tool = vscodeTool(() => ({ channel, cwd: '/project', readOnly: true }));
    for (const op of ['hover', 'actions']) assert.equal(await tool.run({ op }, undefined), `ran ${op}`);
    for (const call of [{ op: 'rename', to: 'b' }, { op: 'format' }, { op: 'actions', to: 'Add import' }]) {
      await assert.rejects(tool.run(call, undefined), /approves each edit/);
    }
  });
});
