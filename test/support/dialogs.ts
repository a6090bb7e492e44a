import path from 'node:path';
import { showDialog } from '../../common/src/protocol/dialogs';
import type { Answer, Question } from '../../common/src/protocol/interaction';
import type { Client } from './client';
import { type Line, piOf } from './lines';
import { ROOT } from './paths';
import { until } from './until';

export const fixture = (name: string) => path.join(ROOT, 'test/fixtures', `${name}.mjs`);

/** The example extensions in pi's own package. */
export function examples(line: Line, ...names: string[]): string[] {
  const [root] = /^.*\/pi-coding-agent\//.exec(piOf(line).cli)!;
  return names.map((name) => path.join(root, 'examples/extensions', `${name}.ts`));
}

/** Collects the dialogs that the bridge shows in this client. */
export function mirroredIn(client: Client) {
  const all: { question: Question; withdrawn: AbortSignal; answer(answer: Answer): void }[] = [];
  let seen = 0;
  client.link.channel.onRequest(
    showDialog,
    ({ question }, withdrawn) => new Promise<Answer>((answer) => all.push({ question, withdrawn, answer })),
  );
  const next = async () => {
    await until(() => all.length > seen, 'a mirrored dialog');
    return all[seen++];
  };
  return { all, next };
}
