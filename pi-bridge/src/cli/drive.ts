import { Link } from '../client/link';
import { insertText } from '../protocol/catalog/scripts';
import type { InstanceRecord } from '../protocol/record';
import type { Options } from './options';
import { reportOutcome } from './outcome';
import type { Report } from './output';
import { usePage } from './pages';
import type { Text } from './text';

function actionFor({ mode, steer, followup }: Options, input: Text | undefined): { action: string; args?: object } {
  if (!input) return { action: 'abort' };
  const { text, piped } = input;
  if (mode === 'insert') return { action: insertText.id, args: { text } };
  // Naming a delivery makes it a message, so piped text can never run a command.
  return { action: 'send', args: { text, deliverAs: followup ? 'followUp' : steer || piped ? 'steer' : undefined } };
}

/** Everything that needs a WebSocket to one pi. */
export async function drive(pi: InstanceRecord, options: Options, input: Text | undefined): Promise<Report> {
  const link = await Link.connect(pi);
  if (options.mode === 'page') return usePage(link, options);
  const { yes, wait } = options;
  return reportOutcome(await link.run({ ...actionFor(options, input), yes, wait }), options);
}
