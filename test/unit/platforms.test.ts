import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { terminalPisIn } from '../../common/src/client/doctor';
import { contains } from '../../common/src/storage/paths';
import { shellFor } from '../../extension/src/setup/shell';
import { readOptions } from '../../pi-bridge/src/cli/options';
import { addressProblem } from '../../pi-bridge/src/server/inject/address';
import { ROOT } from '../support';

describe('what differs on Windows and macOS', () => {
  it("counts a socket's path in bytes, against each platform's limit", () => {
    const fits = (platform: NodeJS.Platform, file: string) => addressProblem(file, platform) === undefined;
    const lengths = (platform: NodeJS.Platform) => [103, 104, 107, 108].filter((n) => fits(platform, 'x'.repeat(n)));
    assert.deepEqual([lengths('linux'), lengths('darwin')], [[103, 104, 107], [103]]);
    assert.match(addressProblem('字'.repeat(35), 'darwin')!, /103 bytes at most/);
  });

  it('makes neither a socket nor a named pipe on Windows', () => {
    for (const file of ['C:\\a.sock', '\\\\.\\pipe\\pi']) assert.match(addressProblem(file, 'win32')!, /use pi-inject/);
  });

  it('tells what lies in a folder across drives, shares and both slashes', () => {
    const inside = (folder: string, targets: string[]) => targets.map((file) => contains(folder, file, path.win32));
    assert.deepEqual(inside('C:\\app', ['c:/APP/..a', 'C:\\app2', 'D:\\app\\a', 'C:\\']), [true, false, false, false]);
    assert.deepEqual(inside('\\\\box\\app', ['\\\\BOX\\app\\a', '\\\\other\\app\\a', 'C:\\a']), [true, false, false]);
  });

  it('finds the pis that have a terminal in the ps of Linux and of macOS', () => {
    const table = [' 12 pts/3    pi', ' 13 ?        pi', '14 ttys002  pi  ', '15 ??       pi', '16 ttys002  /bin/pip'];
    assert.deepEqual(terminalPisIn(table.join('\n')), [12, 14]);
  });

  it('leaves Ctrl+D and Ctrl+P alone on macOS, where they delete forward and go up a row', () => {
    const { keybindings } = JSON.parse(fs.readFileSync(`${ROOT}/package.json`, 'utf8')).contributes;
    assert.deepEqual(
      keybindings.filter(({ args }: any) => ['preview', 'delete'].includes(args)).map(({ mac }: any) => mac),
      ['cmd+p', 'cmd+d'],
    );
  });

  it('runs pi through a shell when the default terminal profile is none', () => {
    const windows = { ComSpec: 'C:\\Windows\\system32\\cmd.exe' };
    const cases = [
      ['/usr/bin/tmux', { SHELL: '/usr/bin/fish' }, 'linux', '/usr/bin/fish', 'fish'],
      ['/usr/bin/zellij', { SHELL: '/usr/bin/tmux' }, 'linux', '/bin/sh', 'posix'],
      ['/opt/homebrew/bin/zsh-5.9', { SHELL: '/bin/bash' }, 'darwin', '/opt/homebrew/bin/zsh-5.9', 'posix'],
      ['C:\\Windows\\System32\\wsl.exe', windows, 'win32', windows.ComSpec, 'cmd'],
      ['C:\\Git\\bin\\bash.exe', windows, 'win32', 'C:\\Git\\bin\\bash.exe', 'posix'],
    ] as const;
    for (const [profile, env, platform, path, kind] of cases) {
      assert.deepEqual(shellFor(profile, env, platform), { path, kind });
    }
  });

  it('never sends as a message a command that Git Bash has turned into a path', () => {
    const [rewritten, gitBash] = ['C:/Program Files/Git/compact', { MSYSTEM: 'MINGW64' }];
    assert.throws(() => readOptions([rewritten], gitBash), /turns a \/command into a path/);
    assert.throws(() => readOptions(['--steer', rewritten], gitBash), /pipe a message in/);
    assert.deepEqual(readOptions([rewritten], {}).words, [rewritten]);
    assert.deepEqual(readOptions(['/compact'], gitBash).words, ['/compact']);
  });
});
