import { once } from 'node:events';
import { chmodSync, linkSync, lstatSync, renameSync, rmSync } from 'node:fs';
import { connect, createServer, type Server, type Socket } from 'node:net';
import path from 'node:path';
import { errorCode } from '../../../../common/src/protocol/errors';
import { fileIdentity } from '../../../../common/src/storage/inject-socket';
import { withLock } from '../../../../common/src/storage/lock';
import { paletteDir } from '../../../../common/src/storage/paths';
import { makePrivateFolder } from '../../../../common/src/storage/private-folder';
import { addressProblem } from './address';

export class BoundSocket {
  constructor(
    private readonly server: Server,
    readonly path: string,
    readonly file: string,
  ) {}

  /** False once the file has been deleted or replaced. */
  get isInPlace(): boolean {
    return fileIdentity(this.path) === this.file;
  }

  close(): void {
    try {
      if (this.isInPlace) rmSync(this.path);
    } catch {
      // The next pi to start clears it.
    }
    this.server.close();
  }
}

async function isDead(file: string): Promise<boolean> {
  const probe = connect(file);
  try {
    await once(probe, 'connect');
    return false;
  } catch (error) {
    return errorCode(error) === 'ECONNREFUSED';
  } finally {
    probe.destroy();
  }
}

function linkIfFree(from: string, to: string): boolean {
  try {
    linkSync(from, to);
    return true;
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error;
    return false;
  }
}

/** Gives the listening socket its public name, unless a live one has it. */
async function publish(listening: string, file: string): Promise<boolean> {
  if (linkIfFree(listening, file)) return true;
  if (lstatSync(file, { throwIfNoEntry: false })?.isSocket() === false)
    throw new Error('it exists and is not a socket');
  // Two pis may find the same dead socket, and the second must not remove what the first put in its place.
  if (await isDead(file)) {
    await withLock(paletteDir('inject-socket'), async () => {
      if (await isDead(file)) rmSync(file, { force: true });
    });
  }
  return linkIfFree(listening, file);
}

/**
 * Listens at `file`; undefined if another program does and must not be replaced. The socket is made under a private name and linked into
 * place, because Node deletes the name it listened on when it closes, whatever is there by then.
 */
export async function bind(
  file: string,
  accept: (socket: Socket) => void,
  mayReplace: () => boolean,
): Promise<BoundSocket | undefined> {
  const privateName = path.join(path.dirname(file), `.${Math.random().toString(36).slice(2, 8)}`);
  const problem = addressProblem(file) ?? addressProblem(privateName);
  if (problem) throw new Error(problem);
  makePrivateFolder(path.dirname(file));
  const server = createServer({ allowHalfOpen: true }, accept).unref();
  const umask = process.umask(0o077);
  try {
    server.listen({ path: privateName, exclusive: true });
  } finally {
    process.umask(umask);
  }
  await once(server, 'listening');
  server.on('error', () => undefined);

  let bound: BoundSocket | undefined;
  try {
    chmodSync(privateName, 0o600);
    const identity = fileIdentity(privateName) ?? '';
    if (mayReplace()) renameSync(privateName, file);
    else if (!(await publish(privateName, file))) return undefined;
    return (bound = new BoundSocket(server, file, identity));
  } finally {
    if (!bound) server.close();
    rmSync(privateName, { force: true });
  }
}
