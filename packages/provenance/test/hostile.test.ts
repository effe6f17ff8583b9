import { copyFileSync, readFileSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { Random } from '@ign-train/core/internal';
import { posixOnly } from 'test-support';
import { describe, expect, test } from 'vitest';
import { encodeBundle, signPayload } from '../src/sign/bundle.js';
import { sha256 } from '@ign-train/base/internal';
import { MAX_MANIFEST_BYTES, MAX_STATEMENTS } from '../src/sign/manifest.js';
import { source, workshop } from './workshop.js';

async function signedNet() {
  const w = await workshop();
  await w.net('net');
  const path = w.at('net.sigstore.json');
  const text = readFileSync(path, 'utf8');
  const payload = Buffer.from(JSON.parse(text).dsseEnvelope.payload, 'base64').toString();
  const cause = async () => {
    const { accepted, violations } = await w.check('net');
    expect(accepted).toBe(false);
    return violations.map(({ message }) => message).join('\n');
  };
  /** Signs a changed payload with the trusted key, so that only the change itself can be the cause. */
  const resign = (changed: string) => {
    const bytes = Buffer.from(changed);
    writeFileSync(
      path,
      encodeBundle({ payload: bytes, signer: w.author.key.id, signature: signPayload(bytes, w.author.key) }),
    );
  };
  return { ...w, path, text, payload, cause, resign };
}

test('but for white space, no changed, added or removed byte of a net or its manifest is accepted', async () => {
  const w = await signedNet();
  const random = new Random(1);
  const below = (limit: number) => random.below(limit);
  for (const path of [w.path, w.at('net')]) {
    const original = readFileSync(path);
    // The fields around the payload are not signed, so every byte of them gets a turn.
    const places = [...original.keys()].filter((i) => i < 220 || i > original.length - 180 || below(20) === 0);
    for (const place of places) {
      const changed = [...original];
      const edit = below(4);
      if (edit === 0) changed.splice(place, 1);
      else if (edit === 1) changed.splice(place + 1, 0, [0, 44, 61, 33 + below(223)][below(4)]);
      else changed[place] ^= edit === 2 ? 1 << below(8) : 1 + below(255);
      writeFileSync(path, Buffer.from(changed));
      expect((await w.check('net')).accepted, `edit ${edit} at byte ${place}`).toBe(false);
    }
    writeFileSync(path, original);
  }
  expect((await w.check('net')).accepted).toBe(true);
});

test.for<[string, (text: string) => string]>([
  ['duplicate key "payloadType"', (text) => text.replace('"payloadType"', '"payloadType":"x","payloadType"')],
  ['payload type', (text) => text.replace('in-toto+json', 'other+json')],
  ['supplies its own key', (text) => text.replace('"hint"', '"rawBytes":"AAAA","hint"')],
  ['a field is added', (text) => text.replace('"mediaType"', '"note": 1, "mediaType"')],
  ['nested deeper', () => '['.repeat(100_000) + ']'.repeat(100_000)],
  ['nested deeper', () => `${'{"a":'.repeat(100_000)}1${'}'.repeat(100_000)}`],
  ['not valid JSON', (text) => text.slice(0, 500)],
  ['not a Sigstore bundle', () => 'null'],
])('a changed bundle: %s', async ([cause, change]) => {
  const w = await signedNet();
  writeFileSync(w.path, change(w.text));
  expect(await w.cause()).toContain(cause);
});

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- the point is to break the shape
type Change = (statements: any[], body: any) => unknown;

test.for<[string, Change]>([
  ['signature on the statement of net-data', ([, data]) => (data.statement.predicate.positions = 1)],
  ['signature on the statement of net-data', ([, data]) => delete data.signature],
  ['missing, was changed', ([, data]) => delete data.signature && delete data.statement.predicate.signer],
  ['missing, was changed', (statements) => statements.pop()],
  ['about another file', (statements) => statements.reverse()],
  ['appears twice', (statements) => statements.push(statements[1])],
  ['unknown predicate type', ([net]) => (net.statement.predicateType = 'urn:ign-train:net:v99')],
  ['not a manifest of this version', (_, body) => (body.predicateType = 'https://slsa.dev/provenance/v1')],
  ['has ".." in it', ([net]) => (net.statement.subject[0].name = '../net')],
  ['absolute path', ([net]) => (net.statement.subject[0].name = '/net')],
  ['more statements than the limit', (statements) => statements.push(...Array(MAX_STATEMENTS).fill({ statement: {} }))],
  [
    'would form a cycle',
    ([net]) => {
      const { subject, predicate } = net.statement;
      delete net.signature;
      delete predicate.signer;
      predicate.startingWeights = { ...subject[0].digest, statement: sha256(JSON.stringify(net.statement)) };
    },
  ],
])('a changed payload that a trusted key signed: %s', async ([cause, change]) => {
  const w = await signedNet();
  const body = JSON.parse(w.payload);
  change(body.predicate.statements, body);
  w.resign(JSON.stringify(body));
  expect(await w.cause()).toContain(cause);
});

test('brackets, quotes and backslashes inside text are not nesting', async () => {
  const w = await workshop();
  await w.net('net', { parameters: { path: 'C:\\', config: `"${'['.repeat(100)}` } });
  expect(await w.rules('net')).toEqual([]);
});

test('a duplicate key inside the signed payload', async () => {
  const w = await signedNet();
  w.resign(w.payload.replace('"depth":8', '"depth":1,"d\\u0065pth":8'));
  expect(await w.cause()).toContain('duplicate key "depth"');
});

test('a manifest that is missing, too large, a link, or about another file', async (context) => {
  posixOnly(context);
  const w = await signedNet();
  await w.net('other');
  copyFileSync(w.at('other.sigstore.json'), w.path);
  expect(await w.cause()).toContain('about another file');
  truncateSync(w.path, MAX_MANIFEST_BYTES + 1);
  expect(await w.cause()).toContain('over the limit');
  rmSync(w.path);
  expect(await w.cause()).toContain('the manifest is missing');
  symlinkSync(w.file('elsewhere', w.text), w.path);
  expect(await w.cause()).toContain('symbolic link');
});

test("a data set's manifest does not pass for a net's", async () => {
  const w = await signedNet();
  copyFileSync(w.at('net-data/index.json'), w.at('net'));
  copyFileSync(w.at('net-data/manifest.sigstore.json'), w.path);
  expect(await w.cause()).toContain('about the data set');
});

describe('with the data at hand', () => {
  test('every shard is verified, and one that differs is named', async () => {
    const w = await signedNet();
    expect((await w.check('net', { data: [w.folder] })).nets[0]).toMatchObject({
      accepted: true,
      verified: [expect.any(String)],
    });
    w.file('net-data/0.arrow', 'net-dat4');
    expect((await w.check('net', { data: [w.at('net-data')] })).violations[0].message).toContain(
      'shard 0.arrow differs',
    );
    await w.data('unrelated', { sources: [source('Igel 2.6.0')] });
    expect(await w.rules('net', { data: [w.at('unrelated')] })).toEqual([1]);
  });

  test('a shard is never read outside its folder without leave', async (context) => {
    posixOnly(context);
    const w = await workshop();
    const outside = w.file('outside', 'same');
    const shard = { sha256: sha256('same'), bytes: 4 };
    const cause = async (name: string, entry: object, external?: string[]) => {
      await w.data(name, { shard: { ...shard, ...entry } });
      symlinkSync(outside, w.at(`${name}/link`));
      return (await w.check(name, { data: [w.at(name)], external })).violations[0]?.message;
    };
    expect(await cause('a', { file: '../outside' })).toContain('".."');
    expect(await cause('b', { file: outside })).toContain('absolute path');
    expect(await cause('c', { file: 'link' })).toContain('symbolic link');
    expect(await cause('d', { file: '../outside', external: true })).toContain('--external');
    expect(await cause('e', { file: 'link', external: true }, [w.at('e')])).toContain('--external');
    expect(await cause('f', { file: '../outside', external: true }, [w.folder])).toBeUndefined();
  });
});
