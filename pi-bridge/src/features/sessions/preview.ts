import type { Outcome } from '../../../../common/src/protocol/interaction';
import { printable } from '../../../../common/src/protocol/text';
import { readTranscript, type SessionSummary } from '../../history';
import { assertSessionFile } from '../../host/sessions/sessions';
import { sessionTitle, withoutAttachments } from '../../kit/session-title';

const MAX_CHARACTERS = 100_000;

export async function preview(session: SessionSummary): Promise<Outcome> {
  await assertSessionFile(session.path);
  const options = { signal: new AbortController().signal, maxCharacters: MAX_CHARACTERS };
  const { messages, truncated } = await readTranscript(session.path, options);
  const title = sessionTitle(session);
  const parts = [
    `# ${title}`,
    ...(truncated ? ['_This is only the end of the conversation._'] : []),
    ...messages.map(({ role, text }) =>
      role === 'user' ? `## You\n\n${withoutAttachments(text).trim()}` : `## pi\n\n${text.trim()}`,
    ),
  ];
  return { document: { title, text: printable(`${parts.join('\n\n')}\n`), extension: 'md' } };
}
