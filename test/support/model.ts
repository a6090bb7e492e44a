import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { type Reply, sendReply } from './model-reply';
import { matches, type Pattern, until } from './until';

export interface ModelRequest {
  raw: string;
  body: any;
  /** One entry for each user message, with its text blocks joined by a newline. */
  userTexts: string[];
  /** Whether pi hung up before the reply ended. */
  aborted: boolean;
}

interface Turn {
  reply?: Reply;
  released?: Promise<void>;
  request?: ModelRequest;
}

const textOf = (content: any): string =>
  typeof content === 'string' ? content : content.flatMap((block: any) => block.text ?? []).join('\n');

/** An OpenAI-compatible server on loopback that records what pi sends. */
export class ScriptedModel {
  readonly requests: ModelRequest[] = [];
  defaultReply = (request: ModelRequest): Reply => ({ text: `Reply ${this.requests.indexOf(request) + 1}.` });
  private readonly script: Turn[] = [];
  private readonly server = http.createServer((request, response) => {
    this.answer(request, response).catch(() => response.destroy());
  });

  static async start(): Promise<ScriptedModel> {
    const model = new ScriptedModel();
    await once(model.server.listen(0, '127.0.0.1'), 'listening');
    return model;
  }

  get baseUrl(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/v1`;
  }

  userTexts(): string[] {
    return this.requests.at(-1)?.userTexts ?? [];
  }

  /** The first request, past or future, that passes. A pattern is tried on its last user message. */
  waitForRequest(wanted: Pattern | ((request: ModelRequest) => unknown) = () => true): Promise<ModelRequest> {
    const passes = (request: ModelRequest) =>
      typeof wanted === 'function' ? wanted(request) : matches(request.userTexts.at(-1) ?? '', wanted);
    const seen = () => JSON.stringify(this.requests.map((request) => request.userTexts.at(-1)?.slice(0, 300)));
    return until(
      () => this.requests.find(passes),
      () => `a model request matching ${wanted}; the requests so far ended with ${seen()}`,
    );
  }

  next(...replies: Reply[]): void {
    this.script.push(...replies.map((reply) => ({ reply })));
  }

  /** Queues a reply that keeps streaming until `release()`. */
  hold(reply?: Reply) {
    let release!: () => void;
    const turn: Turn = { reply, released: new Promise((resolve) => (release = resolve)) };
    this.script.push(turn);
    return { release, started: () => until(() => turn.request, 'the request whose reply is held') };
  }

  /** Forgets requests and unused replies, for tests that share a pi. */
  reset(): void {
    this.requests.length = this.script.length = 0;
  }

  stop(): void {
    this.server.close();
    this.server.closeAllConnections();
  }

  private async answer(incoming: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const raw = await text(incoming);
    const body = JSON.parse(raw);
    const userTexts = body.messages.filter((m: any) => m.role === 'user').map((m: any) => textOf(m.content));
    const request: ModelRequest = { raw, body, userTexts, aborted: false };
    response.on('close', () => (request.aborted = !response.writableEnded));
    this.requests.push(request);
    const turn = this.script.shift() ?? {};
    turn.request = request;
    await sendReply(response, body.model, turn.reply ?? this.defaultReply(request), turn.released);
  }
}
