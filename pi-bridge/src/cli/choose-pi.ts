import { existsSync } from 'node:fs';
import path from 'node:path';
import { suspendedProblem } from '../../../common/src/client/suspended';
import { holdersOf } from '../../../common/src/client/target';
import type { InstanceRecord } from '../../../common/src/protocol/record';
import { socketAmbiguity, socketOwner } from '../../../common/src/storage/inject-socket';
import { describePi } from '../../../common/src/storage/instances';
import { realPath } from '../../../common/src/storage/paths';
import { isHomeOrAbove, repositoryOf } from '../../../common/src/storage/projects';

export interface Clues {
  to?: string;
  /** The value of `PI_INJECTOR_SOCKET`. */
  socket?: string;
  cwd: string;
}

export type FoundPi = InstanceRecord & { isSuspended?: boolean };

/** `lastResort` says that nothing pointed at this pi, except that it is the only one. */
interface Chosen {
  pi: FoundPi;
  lastResort?: true;
}

function undecided(problem: string, pis: FoundPi[]): Error {
  const listed = pis.map((pi) => describePi(pi) + (pi.isSuspended ? ', suspended' : ''));
  return new Error(`${problem} Choose one with --to: ${listed.join('; ')}.`);
}

function named(pis: FoundPi[], to: string, cwd: string): FoundPi {
  const folder = path.resolve(cwd, to);
  const readings = [
    pis.filter(({ pid }) => String(pid) === to),
    pis.filter((pi) => pi.sessionName === to || pi.cwd === realPath(folder)),
    pis.filter((pi) => path.basename(pi.cwd) === to),
    // Only a folder that exists: a mistyped name would otherwise lie inside the caller's own project.
    existsSync(folder) ? holdersOf(pis, realPath(folder)) : [],
  ];
  const matches = (to && readings.find(({ length }) => length > 0)) || [];
  const running = matches.filter(({ isSuspended }) => !isSuspended);
  const [first] = [...running, ...matches];
  if (first && running.length < 2) return first;
  throw first ? undecided(`Several pis match "${to}".`, matches) : undecided(`No pi matches "${to}".`, pis);
}

function choose(pis: FoundPi[], { to, socket, cwd }: Clues): Chosen {
  if (to === undefined && socket) {
    const owner = socketOwner(pis, socket);
    if (!owner) throw new Error(`No running pi owns PI_INJECTOR_SOCKET (${socket}).`);
    const doubt = socketAmbiguity(
      owner,
      pis.filter((pi) => pi !== owner),
    );
    if (doubt) throw new Error(doubt);
    return { pi: owner };
  }
  const [first] = pis;
  if (!first) throw new Error('No pi with the Pi Palette bridge is running.');
  if (to !== undefined) return { pi: named(pis, to, cwd) };

  const place = realPath(cwd);
  const here = holdersOf(pis, place);
  if (here.length > 1) throw undecided('Several pis run in this folder.', here);
  if (here[0]) return { pi: here[0] };
  // A hotkey starts in the home folder, which says nothing about the project that is meant.
  const repository = repositoryOf(place);
  const isInProject = repository !== undefined && !isHomeOrAbove(repository);
  if (pis.length > 1 || isInProject) throw undecided('No pi runs in this folder.', pis);
  return { pi: first, lastResort: true };
}

export function choosePi(pis: FoundPi[], clues: Clues): Chosen {
  const chosen = choose(pis, clues);
  if (chosen.pi.isSuspended) throw new Error(suspendedProblem(chosen.pi));
  return chosen;
}
