import { execFile, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import path from 'node:path';
import { promisify } from 'node:util';
import { codeServer } from '../../../scripts/setup/tools.mjs';
import { onExit, signal } from '../cleanup';
import { writeJson } from '../home';
import { until } from '../until';
import { installArgs, type Profile } from './profile';

const QUIET = ['telemetry', 'update-check', 'proxy', 'getting-started-override'].map((name) => `--disable-${name}`);

interface Options {
  profile: Profile;
  env: NodeJS.ProcessEnv;
  vsix?: string[];
  /** The server gives a shell to whoever reaches it, so there is always one. */
  password: string;
  folder?: string;
}

export async function startCodeServer({ profile, vsix = [], password, folder, ...options }: Options) {
  const env = { ...options.env, EXTENSIONS_GALLERY: '{}' };
  // Given the password itself, the server would run Argon2 for every request. A random one needs no slow hash.
  const hashed = createHash('sha256').update(password).digest('hex');
  const config = { 'bind-addr': '127.0.0.1:0', auth: 'password', 'hashed-password': hashed };
  const base = [
    codeServer.entry,
    '--config',
    writeJson(path.join(profile.dir, 'config.yaml'), config),
    ...profile.args,
  ];
  if (vsix.length > 0) await promisify(execFile)(codeServer.node, [...base, ...installArgs(vsix)], { env });

  const flags = [...QUIET, '--ignore-last-opened', ...(profile.trust ? ['--disable-workspace-trust'] : [])];
  const server = spawn(codeServer.node, [...base, ...flags, ...(folder ? [folder] : [])], { env, detached: true });
  let log = '';
  for (const stream of [server.stdout, server.stderr]) stream.on('data', (chunk) => (log += chunk));
  const exited = new Promise((resolve) => server.on('exit', resolve));
  const kill = () => signal(-server.pid!, 'SIGKILL');
  const forget = onExit(kill);

  const address = () => /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(log)?.[1];
  await until(
    () => address() ?? server.exitCode !== null,
    () => `code-server to listen. Its log:\n${log}`,
    60_000,
  );
  const origin = address();
  if (!origin) throw new Error(`code-server exited:\n${log}`);
  return {
    origin,
    exited,
    async stop() {
      kill();
      forget();
      await exited;
    },
  };
}
