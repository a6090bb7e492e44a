import fs from 'node:fs';
import path from 'node:path';
import { format, parseArgs } from 'node:util';
import { exitOnSignals } from '../cleanup';
import { writeFile } from '../home';
import { startWebEditor } from './browser';
import { makeProfile } from './profile';

const TIME_LIMIT_MS = 10 * 60_000;
const WORKBENCH_CHATTER =
  /^(Resolv\w+ connection|Creating a socket|\[reconnection|\[Service Worker|Ignoring fetch|No search provider|Updating additional)/;

/** Takes the command line meant for desktop VS Code, runs the tests in code-server and returns the exit code. */
export async function runHostTests(args: string[]): Promise<number> {
  exitOnSignals();
  const { values, positionals } = parseArgs({ args, strict: false });
  const profile = makeProfile(path.dirname(String(values['user-data-dir'])));

  // The workbench reports success when the extension host dies, so a run must also leave this file.
  const finished = path.join(profile.dir, 'finished');
  const runner = writeFile(
    path.join(profile.dir, 'runner.cjs'),
    `exports.run = () => require(${JSON.stringify(values.extensionTestsPath)}).run()
      .then(() => require('node:fs').writeFileSync(${JSON.stringify(finished)}, ''));`,
  );

  const editor = await startWebEditor(profile, process.env, []);
  const page = await editor.context.newPage();
  const { promise: outcome, resolve } = Promise.withResolvers<number | string>();
  setTimeout(resolve, TIME_LIMIT_MS, 'The host tests did not end in time.');
  page.on('crash', () => resolve('The browser page crashed.'));
  await page.exposeFunction('codeAutomationExit', (code: number) =>
    resolve(code === 0 && !fs.existsSync(finished) ? 'The extension host ended before the tests did.' : code),
  );
  await page.exposeFunction('codeAutomationLog', (_level: string, parts: unknown[]) => {
    const line = format(...parts);
    if (!WORKBENCH_CHATTER.test(line)) console.log(line);
  });

  const remote = (file: unknown) => editor.origin.replace('http:', 'vscode-remote:') + encodeURI(String(file));
  await page.goto(
    editor.urlFor(positionals[0], [
      ['extensionDevelopmentPath', remote(values.extensionDevelopmentPath)],
      ['extensionTestsPath', remote(runner)],
    ]),
  );
  const result = await outcome;
  await editor.stop();
  if (typeof result === 'number') return result;
  console.error(result);
  return 1;
}
