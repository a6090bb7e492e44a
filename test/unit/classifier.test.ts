import * as fc from 'fast-check';
import assert from 'node:assert/strict';
import { classify, classifyCommand } from '../../pi-bridge/src/palette/classifier';

const known = [
  ...['compact', 'session', 'skill:review', 'deploy:1', 'deploy:2', 'v1.2'].map((name) => ({ name, served: true })),
  { name: 'login', served: false },
];
const RUNS = { seed: 7, numRuns: 300 };
const name = fc.stringMatching(/^[a-z0-9][a-z0-9_:-]{0,12}$/);
const commands = fc.array(fc.record({ name, served: fc.boolean() }), { maxLength: 6 });
const space = fc.constantFrom(' ', '\t', '\n', '\r\n', '\u00a0', '\u3000');
const lead = fc.constantFrom('', ' ', '\n', '\ufeff');
const text = fc.string({ unit: 'binary' });

describe('command or message', () => {
  for (const message of [
    '/etc/hosts is wrong',
    '/session/cookie is wrong',
    '!ls',
    '/etc/ is full',
    '//server/share is down',
    'a /compact',
  ]) {
    it(`takes "${message}" for a message`, () => assert.deepEqual(classify(message, known), { kind: 'message' }));
  }

  for (const [typed, problem] of [
    ['/compcat now', /^Command not found: \/compcat\. The nearest is \/compact\.$/],
    ['/COMPACT', /nearest is \/compact/],
    ...[
      '/compact.',
      '/compact, keep the API notes',
      '//compact',
      '/compact/',
      '\u200b/compact!',
      '/compact,keep/this',
    ].map((typed) => [typed, /nearest is \/compact/] as const),
    ['/session;', /nearest is \/session/],
    ['/skill;review src', /nearest is \/skill:review/],
    ['/skill:re.view', /nearest is \/skill:review/],
    ['/skill/review src', /nearest is \/skill:review/],
    ['/v1.3', /nearest is \/v1\.2/],
    ['/etc is a folder, but looks like a command', /If you mean the path/],
    ...['/', '// note', '/* note */'].map((typed) => [typed, /Put a word before it/] as const),
    ['/review', /nearest is \/skill:review/],
    ['/deploy', /nearest is \/deploy:1/],
    ['/सारांश', /Command not found/],
    ['/login', /^\/login only works typed in pi's terminal/],
  ] as const) {
    it(`refuses "${typed}"`, () => assert.match((classify(typed, known) as any).problem, problem));
  }

  it('runs a served name with its arguments intact, whatever space surrounds it', async () => {
    const served = fc.constantFrom(...known.filter((command) => command.served));
    await fc.assert(
      fc.property(lead, served, space, text, (before, command, gap, args) => {
        const expected = { kind: 'command', command, args: args.trim() };
        assert.deepEqual(classify(`${before}/${command.name}${gap}${args}`, known), expected);
        assert.deepEqual(classifyCommand(`${before}${command.name}${gap}${args}`, known), expected);
      }),
      RUNS,
    );
  });

  it('never lets a word shaped like a command become a message', async () => {
    await fc.assert(
      fc.property(commands, name, space, text, (list, word, gap, rest) => {
        const served = list.find((command) => command.name === word)?.served;
        assert.equal(classify(`/${word}${gap}${rest}`, list).kind, served ? 'command' : 'error');
      }),
      RUNS,
    );
  });

  it('never lets a known command become a message by what is stuck to it', async () => {
    const stuck = text.filter((rest) => !rest.includes('/'));
    const property = fc.property(fc.constantFrom(...known), stuck, (command, rest) => {
      assert.notEqual(classify(`/${command.name}${rest}`, known).kind, 'message');
    });
    await fc.assert(property, RUNS);
  });

  it('leaves paths, and text that starts with no slash, as messages', async () => {
    await fc.assert(
      fc.property(commands, name, text, (list, word, rest) => {
        assert.equal(classify(`/${word.replaceAll(':', '.')}/a${rest}`, list).kind, 'message');
        assert.equal(classify(`${word}${rest}`, list).kind, 'message');
      }),
      RUNS,
    );
  });

  it('suggests only a command that it would run', async () => {
    await fc.assert(
      fc.property(commands, name, (list, word) => {
        const suggestion = /nearest is \/(.*)\.$/.exec((classify(`/${word}`, list) as any).problem)?.[1];
        fc.pre(suggestion !== undefined);
        assert.ok(list.some((command) => command.served && command.name === suggestion));
      }),
      RUNS,
    );
  });

  it('refuses, in a short printable line, whatever must be a command and is none', async () => {
    await fc.assert(
      fc.property(text, fc.nat(500), (typed, times) => {
        assert.match((classifyCommand(typed.repeat(times), []) as any).problem, /^\P{Cc}{1,130}$/u);
      }),
      RUNS,
    );
  });
});
