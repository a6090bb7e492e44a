import fs from 'node:fs';
import path from 'node:path';
import { writeJson } from '../home';

/** No network, no welcome pages, and the same behaviour in the browser as on the desktop. */
const SETTINGS = {
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'git.openRepositoryInParentFolders': 'never',
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
  'remote.autoForwardPorts': false,
  'security.workspace.trust.enabled': false,
  'telemetry.telemetryLevel': 'off',
  'terminal.integrated.gpuAcceleration': 'off', // Puts the terminal's text in the DOM.
  'terminal.integrated.localEchoEnabled': 'off',
  'typescript.disableAutomaticTypeAcquisition': true,
  'typescript.tsserver.useSyntaxServer': 'never',
  'update.mode': 'none',
  'window.dialogStyle': 'custom',
  'window.menuStyle': 'custom',
  'window.titleBarStyle': 'custom',
  'workbench.enableExperiments': false,
  'workbench.reduceMotion': 'on',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
};

export interface ProfileOptions {
  settings?: object;
  keybindings?: object[];
  /** False leaves Workspace Trust on, so the folder opens in Restricted Mode. */
  trust?: boolean;
}

export interface Profile {
  dir: string;
  trust: boolean;
  /** The flags that select it, in desktop VS Code and code-server alike. */
  args: string[];
}

export function makeProfile(
  parent: string,
  { settings, keybindings = [], trust = true }: ProfileOptions = {},
): Profile {
  const dir = fs.mkdtempSync(path.join(parent, 'code-'));
  const restricted = { 'security.workspace.trust.enabled': true, 'security.workspace.trust.startupPrompt': 'never' };
  writeJson(path.join(dir, 'User/settings.json'), { ...SETTINGS, ...(!trust && restricted), ...settings });
  writeJson(path.join(dir, 'User/keybindings.json'), keybindings);
  return { dir, trust, args: ['--user-data-dir', dir, '--extensions-dir', path.join(dir, 'extensions')] };
}

export const installArgs = (vsix: string[]) => vsix.flatMap((file) => ['--install-extension', file]);
