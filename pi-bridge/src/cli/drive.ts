import { Link } from '../../../common/src/client/link';
import { insertText, sendPlainText } from '../../../common/src/protocol/catalog/scripts';
import type { ScriptOptions } from '../../../common/src/protocol/methods';
import type { InstanceRecord } from '../../../common/src/protocol/record';
import type { Options } from './options';
import { reportOutcome } from './outcome';
import type { Report } from './output';
import { usePage } from './pages';
import type { Text } from './text';

function actionFor({ mode, steer, followup }: Options, input: Text | undefined): { action: string; args?: object } {
  if (!input) return { action: 'abort' };
  const { text, wordsBeforePipe: lead } = input;
  if (mode === 'insert') return { action: insertText.id, args: { text } };
  const deliverAs = followup ? 'followUp' : steer ? 'steer' : undefined;
  if (lead === undefined) return { action: 'send', args: { text, deliverAs } };
  return { action: sendPlainText.id, args: { text, deliverAs, lead } };
}

/** Everything that needs a WebSocket to one pi. */
export async function drive(pi: InstanceRecord, options: Options, input: Text | undefined): Promise<Report> {
  const { yes, wait, seconds } = options;
  const how: ScriptOptions = { yes, wait, deadline: seconds && Date.now() + seconds * 1000 };
  const link = await Link.connect(pi);
  if (options.mode === 'page') return usePage(link, options, how);
  return reportOutcome(await link.run({ ...actionFor(options, input), ...how }), options);
}
