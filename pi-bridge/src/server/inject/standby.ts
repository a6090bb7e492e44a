import { type FSWatcher, watch } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { socketOwner } from '../../../../common/src/storage/inject-socket';
import { instancesDir, otherPis } from '../../../../common/src/storage/instances';
import { makePrivateFolder } from '../../../../common/src/storage/private-folder';

/** Keeps an owner that hangs up at once, being full, from being called in a tight loop. */
const PAUSE_MS = 100;

/**
 * Follows whichever other pi owns the socket. Its record says where it works, and an idle connection to it ends when it
 * does, even if it is killed.
 */
export class Standby {
  private readonly watcher: FSWatcher;
  private line: Socket | undefined;
  private ownerFolder = '';
  private stopped = false;

  constructor(
    private readonly file: string,
    private readonly onOwnerSeen: () => void,
    private readonly onOwnerGone: (folder: string) => void,
  ) {
    makePrivateFolder(instancesDir());
    this.watcher = watch(instancesDir(), { persistent: false }, (_event, name) => {
      if (name?.endsWith('.json')) this.look();
    }).on('error', () => undefined);
    this.look();
  }

  stop(): void {
    this.stopped = true;
    this.watcher.close();
    this.line?.destroy();
  }

  private look(): void {
    try {
      const owner = socketOwner(otherPis(), this.file);
      if (!owner) return;
      this.onOwnerSeen();
      this.ownerFolder = owner.cwd;
      this.line ??= connect(this.file)
        .on('error', () => undefined)
        .on('close', this.hungUp)
        .unref()
        .resume();
    } catch {
      // The records cannot be read now; their next change brings another look.
    }
  }

  private readonly hungUp = (): void => {
    this.line = undefined;
    const folder = this.ownerFolder;
    setTimeout(() => {
      if (!this.stopped) this.onOwnerGone(folder);
    }, PAUSE_MS).unref();
  };
}
