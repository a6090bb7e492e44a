import { existsSync } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { paletteDir } from '../../../common/src/storage/paths';
import { makePrivateFolder } from '../../../common/src/storage/private-folder';
import { replaceFile } from '../../../common/src/storage/text-file';

/** The extension's own folder is renamed by every update, so pi loads the bridge from a copy that stays put. */
export class BridgeCopy {
  readonly folder = paletteDir('bridge');

  constructor(private readonly shipped: string) {}

  /** Makes the copy equal to the shipped bridge, one whole file at a time, since a pi may be starting. */
  async update(): Promise<string> {
    for (const name of await readdir(this.shipped, { recursive: true })) {
      const [from, to] = [path.join(this.shipped, name), path.join(this.folder, name)];
      const stats = await stat(from);
      if (!stats.isFile()) continue;
      const content = await readFile(from);
      if (existsSync(to) && content.equals(await readFile(to))) continue;
      makePrivateFolder(path.dirname(to));
      replaceFile(to, content, { mode: stats.mode & 0o700 });
    }
    return this.folder;
  }
}
