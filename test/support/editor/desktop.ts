import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { ElectronApplication } from 'playwright-core';
import { installArgs, type Profile } from './profile';

export const DESKTOP_FLAGS = ['--new-window', '--skip-welcome', '--skip-release-notes', '--use-inmemory-secretstorage'];

export async function downloadDesktop() {
  const { downloadAndUnzipVSCode, resolveCliPathFromVSCodeExecutablePath } = await import('@vscode/test-electron');
  const executablePath = await downloadAndUnzipVSCode();
  return { executablePath, cli: resolveCliPathFromVSCodeExecutablePath(executablePath) };
}

/** Desktop VS Code, for machines without code-server. */
export async function startDesktopEditor(profile: Profile, env: Record<string, string>, vsix: string[]) {
  const { _electron } = await import('playwright-core');
  const { executablePath, cli } = await downloadDesktop();
  const runCli = (args: string[]) => promisify(execFile)(cli, [...profile.args, '--no-sandbox', ...args], { env });
  if (vsix.length > 0) await runCli(installArgs(vsix));
  let app: ElectronApplication | undefined;
  return {
    async openWindow(workspace?: string) {
      const args = [...DESKTOP_FLAGS, ...(workspace ? [workspace] : [])];
      if (app) return (await Promise.all([app.waitForEvent('window'), runCli(args)]))[0];
      app = await _electron.launch({ executablePath, env, args: [...profile.args, '--no-sandbox', ...args] });
      return app.firstWindow();
    },
    stop: async () => app?.close(),
  };
}
