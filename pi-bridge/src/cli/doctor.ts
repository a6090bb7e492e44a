import { exec } from 'node:child_process';
import { homedir } from 'node:os';
import { promisify } from 'node:util';
import { diagnose, findingLine } from '../../../common/src/client/doctor';
import { plural } from '../../../common/src/protocol/text';
import type { Report } from './output';

/** Through a shell, because on Windows pi is a `.cmd` file. The arguments are our own. */
async function runPi(args: string[]): Promise<string> {
  const { stdout, stderr } = await promisify(exec)(`pi ${args.join(' ')}`, { cwd: homedir() });
  return stdout + stderr;
}

export async function doctor(): Promise<Report> {
  const findings = await diagnose({ runPi, howToInstall: `Run "pi install" on pi-inject's own package folder` });
  const problems = findings.filter(({ ok }) => !ok).length;
  return {
    text: findings.map(findingLine).join('\n'),
    json: findings,
    problem: problems > 0 ? `Found ${plural(problems, 'problem')}.` : undefined,
  };
}
