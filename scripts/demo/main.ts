// What `npm start` opens, once the set-up and the build are done.
import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import os from 'node:os';
import path from 'node:path';
import { exitOnSignals, onExit } from '../../test/support/cleanup';
import { startCodeServer } from '../../test/support/editor/code-server';
import { DESKTOP_FLAGS, downloadDesktop } from '../../test/support/editor/desktop';
import { packageExtension } from '../../test/support/editor/package';
import { installArgs, makeProfile, type Profile } from '../../test/support/editor/profile';
import { VSIX } from '../../test/support/paths';
import type { Sandbox } from '../../test/support/sandbox';
import { findDesktopCode, hasCodeServer } from '../setup/tools.mjs';
import { createSample } from './sample';

const args = process.argv.slice(2);

async function openInBrowser({ env, project }: Sandbox, profile: Profile, vsix: string[]): Promise<void> {
  const password = randomBytes(12).toString('hex');
  const server = await startCodeServer({ profile, env, vsix, password, folder: project });
  console.log(
    `\nVS Code is running, with pi in its terminal.\n\n  Open:     ${server.origin}/\n  Password: ${password}\n`,
  );
  const { port } = new URL(server.origin);
  console.log(`From another machine, first run: ssh -L ${port}:127.0.0.1:${port} <this machine>`);
  console.log('Ctrl+C ends it and deletes the sample project.');
  await server.exited;
  throw new Error('code-server ended unexpectedly.');
}

async function openOnDesktop(cli: string, sandbox: Sandbox, profile: Profile, vsix: string[]): Promise<void> {
  // The display's credentials are not in the throwaway HOME.
  const { XDG_RUNTIME_DIR, XAUTHORITY = path.join(os.homedir(), '.Xauthority') } = process.env;
  const env = { ...sandbox.env, XDG_RUNTIME_DIR, XAUTHORITY };
  execFileSync(cli, [...profile.args, ...installArgs(vsix)], { env });
  const extra = args.filter((arg) => !['--browser', '--no-build'].includes(arg));
  const flags = [...profile.args, ...DESKTOP_FLAGS, ...extra, '--wait', sandbox.project];
  const code = spawn(cli, flags, { env, stdio: 'inherit' });
  onExit(() => code.kill());
  console.log('VS Code is opening, with pi in its terminal. Closing the window deletes the sample project.');
  await once(code, 'exit');
}

async function main(): Promise<void> {
  exitOnSignals(0);
  const sandbox = await createSample();
  const profile = makeProfile(sandbox.root);
  const vsix = [VSIX, packageExtension(path.join(__dirname, 'opener'), sandbox.root)];
  const installed = args.includes('--browser') ? undefined : findDesktopCode();
  if (!installed && hasCodeServer()) return openInBrowser(sandbox, profile, vsix);
  if (args.includes('--browser')) throw new Error('--browser needs code-server, which micromamba installs.');
  return openOnDesktop(installed ?? (await downloadDesktop()).cli, sandbox, profile, vsix);
}

main().then(
  () => process.exit(0),
  (error: Error) => {
    console.error(error.message);
    process.exit(1);
  },
);
