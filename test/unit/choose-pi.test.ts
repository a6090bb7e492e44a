import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { choosePi } from '../../pi-bridge/src/cli/choose-pi';
import { makeTempDir, writeFile } from '../support/home';

describe("pi-inject's choice of pi", () => {
  let root: string;
  const at = (folder: string) => path.join(root, folder);
  const pi = (pid: number, folder: string, sessionName?: string): any => ({ pid, cwd: at(folder), sessionName });
  const chosen = (pis: any[], cwd: string, to?: string) => choosePi(pis, { cwd: at(cwd), to }).pi.pid;

  before(() => {
    root = makeTempDir();
    for (const file of ['shop/.git/HEAD', 'shop/api/src/a', 'shop/web/a', 'tree/.git', 'plain/a'])
      writeFile(at(file), '');
    fs.symlinkSync(at('shop'), at('link'));
  });
  after(() => fs.rmSync(root, { recursive: true }));

  it('takes the deepest folder, also through a link', () => {
    const pis = [pi(1, 'shop'), pi(2, 'shop/api')];
    assert.deepEqual([chosen(pis, 'link/api/src'), chosen(pis, 'shop/web')], [2, 1]);
    assert.throws(() => chosen(pis, 'plain'), /No pi runs in this folder.*pid 1.*pid 2/);
  });

  it('falls back on the only pi, but not from a repository', () => {
    const pis = [pi(1, 'shop/api')];
    assert.equal(chosen(pis, 'plain'), 1);
    for (const cwd of ['tree', 'shop/web', 'shop'])
      assert.throws(() => chosen(pis, cwd), /No pi runs in this folder.*--to/);
  });

  it('takes a worktree for a project of its own, and a submodule for part of one', () => {
    writeFile(at('shop/.worktrees/x/.git'), `gitdir: ${at('shop/.git/worktrees/x')}\r\n`);
    writeFile(at('shop/vendor/.git'), 'gitdir: ../.git/modules/vendor\n');
    assert.throws(() => chosen([pi(1, 'shop')], 'shop/.worktrees/x'), /No pi runs in this folder/);
    assert.equal(chosen([pi(1, 'shop'), pi(2, 'shop/.worktrees/x')], 'shop/.worktrees/x'), 2);
    assert.equal(chosen([pi(1, 'shop')], 'shop/vendor'), 1);
  });

  it('reads --to as a pid, a name or a folder, and never guesses', () => {
    const pis = [pi(1, 'shop', 'Checkout'), pi(2, 'shop/api', 'Twin'), pi(3, 'tree', 'Twin')];
    const wanted = { 3: 3, Checkout: 1, tree: 3, '../link/api': 2, 'api/src': 2, '.': 1 };
    for (const [to, pid] of Object.entries(wanted)) assert.equal(chosen(pis, 'shop', to), pid, to);
    assert.throws(() => chosen(pis, 'shop', 'Twin'), /Several pis match/);
    for (const to of ['Chekout', '']) assert.throws(() => chosen(pis, 'shop', to), /No pi matches/);
  });
});
