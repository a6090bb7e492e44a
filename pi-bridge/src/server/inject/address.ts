/** Why a socket cannot be made at that path; undefined if it can. */
export function addressProblem(file: string, platform: NodeJS.Platform = process.platform): string | undefined {
  // Node has only named pipes there, and no way to keep one to its owner.
  if (platform === 'win32') return 'Windows has no such sockets; use pi-inject';
  // Node would silently cut a longer path, and listen somewhere else.
  const limit = platform === 'linux' ? 107 : 103;
  if (Buffer.byteLength(file) <= limit) return undefined;
  return `a socket's path can have ${limit} bytes at most; set PI_INJECTOR_SOCKET to a shorter one`;
}
