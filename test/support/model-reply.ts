import type { ServerResponse } from 'node:http';

export interface Reply {
  text?: string;
  /** More text, sent piece by piece as it comes. */
  pieces?: AsyncIterable<string>;
  toolCalls?: { id?: string; name: string; arguments: object }[];
  usage?: { input: number; output: number };
  status?: number;
  error?: string;
}

let calls = 0;

/** Answers in OpenAI's streaming format. The stream stays open, after its text, until `released` resolves. */
export async function sendReply(response: ServerResponse, model: string, reply: Reply, released?: Promise<void>) {
  if (reply.status || reply.error) {
    await released;
    response.writeHead(reply.status ?? 400, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ error: { message: reply.error ?? 'Scripted failure' } }));
    return;
  }
  const send = (choice: object, rest?: object) => {
    const chunk = { id: 'reply', object: 'chat.completion.chunk', model, choices: [{ index: 0, ...choice }], ...rest };
    response.write(`data: ${JSON.stringify(chunk)}\n\n`);
  };
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  send({ delta: { role: 'assistant', content: reply.text ?? '' } });
  for await (const content of reply.pieces ?? []) send({ delta: { content } });
  await released;
  for (const [index, call] of (reply.toolCalls ?? []).entries()) {
    const request = { name: call.name, arguments: JSON.stringify(call.arguments) };
    send({ delta: { tool_calls: [{ index, id: call.id ?? `call_${++calls}`, type: 'function', function: request }] } });
  }
  const { input, output } = reply.usage ?? { input: 1000, output: 20 };
  const usage = { prompt_tokens: input, completion_tokens: output, total_tokens: input + output };
  send({ delta: {}, finish_reason: reply.toolCalls ? 'tool_calls' : 'stop' }, { usage });
  response.end('data: [DONE]\n\n');
}
