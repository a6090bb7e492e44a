import { hasCodeServer } from '../../../scripts/setup/tools.mjs';
import { VSIX } from '../paths';
import type { Sandbox } from '../sandbox';
import { startWebEditor } from './browser';
import { startDesktopEditor } from './desktop';
import { Editor } from './editor';
import { makeProfile, type ProfileOptions } from './profile';

export type { Editor };

interface EditorOptions extends ProfileOptions {
  sandbox: Sandbox;
  /** A folder or .code-workspace file; the project by default; null for an empty window. */
  workspace?: string | null;
  env?: Record<string, string>;
  vsix?: string[];
}

/** Real VS Code with the packaged extension, in the sandbox's HOME. The sandbox ends it when disposed. */
export async function startEditor({ sandbox, workspace = '.', env, vsix = [VSIX], ...options }: EditorOptions) {
  const start = hasCodeServer() ? startWebEditor : startDesktopEditor;
  const application = await start(makeProfile(sandbox.root, options), { ...sandbox.env, ...env }, vsix);
  let stopping: Promise<void> | undefined;
  const stop = () => (stopping ??= application.stop());
  sandbox.onDispose(stop);

  const openWindow = async (place: string | null): Promise<Editor> => {
    const page = await application.openWindow(place === null ? undefined : sandbox.path(place));
    return new Editor(page, { openWindow, stop }).ready();
  };
  return openWindow(workspace);
}
