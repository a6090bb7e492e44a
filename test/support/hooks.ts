import { exitOnSignals } from './cleanup';
import { Editor } from './editor/editor';
import { Sandbox } from './sandbox';

exitOnSignals();

const photographed = new WeakSet<Mocha.Test>();

async function photograph(test: Mocha.Test): Promise<void> {
  if (photographed.has(test)) return;
  photographed.add(test);
  for (const [index, editor] of [...Editor.open].entries()) {
    await editor.screenshot(`failed ${test.fullTitle().slice(0, 150)} ${index + 1}`).catch(() => undefined);
  }
}

export const mochaHooks: Mocha.RootHookObject = {
  // A suite's own afterEach runs before this file's and may tidy the window, so the test itself is wrapped.
  beforeEach(this: Mocha.Context) {
    const test = this.currentTest;
    const body = test?.fn as Mocha.AsyncFunc | undefined;
    if (!test || !body || body.length > 0) return;
    test.fn = async function (this: Mocha.Context) {
      try {
        await body.call(this);
      } catch (error) {
        await photograph(test);
        throw error;
      }
    };
  },
  async afterEach(this: Mocha.Context) {
    if (this.currentTest?.state === 'failed') await photograph(this.currentTest);
  },
  async afterAll() {
    for (const sandbox of Sandbox.live) await sandbox.dispose();
  },
};
