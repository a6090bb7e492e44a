import { diagnose, findingLine } from '../../../common/src/client/doctor';
import { runProgram } from '../../../common/src/client/run-program';
import { plural } from '../../../common/src/protocol/text';
import type { Report } from './output';

/** Through a shell, because on Windows pi is a `.cmd` file. The arguments are our own. */
async function runPi(args: string[]): Promise<string> {
  const { code, stdout, stderr } = await runProgram(`pi ${args.join(' ')}`, [], { shell: true, timeoutMs: 60_000 });
  if (code !== 0) throw new Error(stderr.toString().trim());
  return stdout.toString() + stderr.toString();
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
