import * as fc from 'fast-check';
import assert from 'node:assert/strict';
import type { Attachment } from '../../common/src/protocol/attachment';
import { looksSecret } from '../../common/src/storage/secrets';
import { blocksFor, expandMarkers } from '../../pi-bridge/src/features/attachments/expand';
import { markersIn, newMarker } from '../../pi-bridge/src/features/attachments/marker';
import { referredFiles } from '../../pi-bridge/src/features/attachments/referred';
import { throughEditor } from '../../pi-bridge/src/kit/through-editor';

const CWD = '/no/such/project';
const SEEDED = { seed: 6, numRuns: 200 };
const anyText = fc.oneof(
  fc.string({ unit: 'binary', size: 'medium' }),
  fc.string({ unit: fc.constantFrom(...' \t\r\n[]#$"\'\\/:a1\x1b😀'), size: 'medium' }),
  fc.string({ unit: fc.constant('😀'), minLength: 60 }),
);
const line = fc.integer({ min: 1, max: 99_999_999 });
const attachments = fc.record({
  name: anyText,
  kind: fc.constantFrom(undefined, 'problems', 'diff'),
  parts: fc.array(fc.record({ lines: fc.tuple(line, line), text: anyText }), { minLength: 1, maxLength: 6 }),
}) as fc.Arbitrary<Attachment>;

describe('markers', () => {
  it("are found in any text, and come whole through pi's editor and a template's arguments", async () => {
    const property = fc.property(attachments, anyText, anyText, (attachment, before, after) => {
      const marker = newMarker(attachment, CWD);
      assert.ok(markersIn(before + marker + after).includes(marker));
      assert.equal(throughEditor(marker), marker);
      assert.doesNotMatch(marker, /[\s"'\\$]/);
      assert.notEqual(newMarker(attachment, CWD), marker);
    });
    await fc.assert(property, SEEDED);
  });

  it('bring their exact text once, however often they are named or expanded', async () => {
    const property = fc.property(attachments, anyText, (attachment, words) => {
      const marker = newMarker(attachment, CWD);
      const lookUp = (found: string) => (found === marker ? blocksFor(marker, attachment, CWD) : []);
      const typed = { type: 'text' as const, text: `${marker}${words}${marker}` };
      const expanded = expandMarkers([typed], lookUp) as any[];
      assert.equal(expanded.length, 2);
      assert.deepEqual(expanded[0], typed);
      for (const { text } of attachment.parts) assert.ok(expanded[1].text.includes(`>\n${text}\n</attachment>`));
      assert.equal(expandMarkers(expanded, lookUp), undefined);
    });
    await fc.assert(property, SEEDED);
  });

  it('bring nothing along from inside an attachment', () => {
    const inner = newMarker({ name: 'inner', parts: [{}] }, CWD);
    const outer = { name: 'outer', parts: [{ text: `see ${inner}` }] };
    const marker = newMarker(outer, CWD);
    const sent = [{ type: 'text' as const, text: `Why ${marker}` }, ...blocksFor(marker, outer, CWD)];
    assert.equal(
      expandMarkers(sent, (found) => blocksFor(found, outer, CWD)),
      undefined,
    );
  });
});

describe('secret-looking attachments', () => {
  const file = (name: string) => looksSecret({ path: `${CWD}/${name}`, parts: [{}] });
  const text = (value: string) => looksSecret({ name: 'terminal', parts: [{ text: value }] });

  it('are told by name', () => {
    const secret = [
      '.env',
      'a/.ENV.local',
      'prod.env',
      'tls.key',
      '.ssh/config',
      'id_ed25519',
      'secrets.yaml',
      '.npmrc',
    ];
    const harmless = ['.env.example', 'env.ts', 'id_ed25519.pub', 'keyboard.ts', 'secrets.ts', 'README.md'];
    assert.deepEqual([...secret, ...harmless].filter(file), secret);
  });

  it('are told by a key, or by a patch of such a file, in the text', () => {
    assert.ok(text('x\n-----BEGIN OPENSSH PRIVATE KEY-----\n'));
    assert.ok(text('--- a/app.ts\n+++ b/app.ts\n--- a/config/.env\r\n+++ /dev/null\n'));
    assert.ok(text('rename from .env\nrename to notes.txt\n'));
    assert.ok(!text('--- a/app.ts\n+++ b/app.ts\n+load(".env")\n'));
  });
});

describe('the files that a message refers to', () => {
  const files = ['src/app.ts', 'src/my (old).ts', 'lib/map.ts'].map((name) => `${CWD}/${name}`);
  const CASES: [string, number[]][] = [
    ['Look at app.ts.', [0]],
    ['@src/app.ts and ./lib/map.ts:3', [0, 2]],
    [`Read ${CWD}/lib/map.ts`, [2]],
    ['@"src/my (old).ts"', [1]],
    ['Tidy src/ please', [0, 1]],
    ['app.tsx, test/app.ts, app.ts.bak, bitmap.ts, src/other.ts, the lib', []],
  ];
  for (const [text, expected] of CASES) {
    it(text, () =>
      assert.deepEqual(
        referredFiles(text, files, CWD),
        expected.map((at) => files[at]),
      ),
    );
  }
});
