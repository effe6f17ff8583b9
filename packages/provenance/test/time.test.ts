import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { formatReport, generateKeyFiles, loadPolicy, loadSigningKey, readManifest, signLineage } from '../src/index.js';
import { authority, serve } from './authority.js';
import { workshop } from './workshop.js';

type Workshop = Awaited<ReturnType<typeof workshop>>;

/** A policy that revokes the author's key from this moment. */
async function revokeNow(w: Workshop, certificate: string, more = '') {
  await setTimeout(5);
  const revoked = `revokedKeys: [{ key: author.pub, from: ${new Date().toISOString()} }]`;
  await setTimeout(5);
  return w.file('policy.yaml', `extends: ign\ntimestampAuthorities: ['${certificate}']\n${revoked}\n${more}`);
}

async function successor(w: Workshop, name: string, timestamp?: string) {
  await generateKeyFiles(w.at(name), undefined, { succeeds: w.author.key, timestamp });
  return { key: await loadSigningKey(w.at(`${name}.key`)), hardware: 'own' as const };
}

test.for([
  ['ec', 'sha256'],
  ['ec', 'sha384'],
  ['rsa', 'sha256'],
  ['rsa', 'sha384'],
  ['rsa', 'sha512'],
] as const)(
  'a key revoked from a date keeps what an %s authority stamped before with %s',
  async ([type, digest], context) => {
    const [w, tsa] = [await workshop(), await authority(context, type, digest)];
    for (const name of ['early', 'late', 'never']) await w.net(name);
    const { timestamp } = await signLineage(w.at('early'), w.author, { timestamp: tsa.url });
    expect(Date.parse(timestamp!)).not.toBeNaN();
    const policy = await revokeNow(w, tsa.certificate, 'requireMeasured: true');
    await signLineage(w.at('late'), w.author, { timestamp: tsa.url });
    expect(await w.rules('early', { policy })).toEqual([]);
    expect(await w.rules('never', { policy })).toEqual([4]);
    expect((await w.check('late', { policy })).violations[0].message).toContain('revoked from');

    // Another author's net carries the time of its ancestors.
    await w.net('child', { startingWeights: await readManifest(w.at('early')) }, w.stranger);
    expect(await w.rules('child', { policy, trust: [w.at('author.pub'), w.at('stranger.pub')] })).toEqual([]);
    // A thief's new statement gains nothing from the old ones that it names.
    const training = [await readManifest(w.at('early-data'))];
    await w.net('stolen', { training, startingWeights: await readManifest(w.at('early')) });
    expect(await w.rules('stolen', { policy })).toEqual([4]);
  },
);

test("neither another authority's timestamp counts, nor one of another signature", async (context) => {
  const [w, trusted, other] = [await workshop(), await authority(context), await authority(context)];
  for (const name of ['a', 'b', 'c']) await w.net(name);
  await signLineage(w.at('a'), w.author, { timestamp: other.url });
  for (const name of ['b', 'c']) await signLineage(w.at(name), w.author, { timestamp: trusted.url });
  const [b, c] = ['b', 'c'].map((name) => JSON.parse(readFileSync(w.at(`${name}.sigstore.json`), 'utf8')));
  writeFileSync(w.at('c.sigstore.json'), JSON.stringify({ ...c, verificationMaterial: b.verificationMaterial }));
  const policy = await revokeNow(w, trusted.certificate);
  expect(await Promise.all([...'abc'].map((name) => w.rules(name, { policy })))).toEqual([[4], [], [4]]);
});

test('an answer that is no timestamp of ours changes nothing', async (context) => {
  const [w, tsa] = [await workshop(), await authority(context)];
  await w.net('net');
  const before = readFileSync(w.at('net.sigstore.json'));
  const ofOtherData = (query: Buffer) => tsa.reply(query.fill(0, 24, 56));
  const wronglySigned = (query: Buffer) =>
    tsa.reply(query).map((byte, at, all) => byte ^ Number(at === all.length - 5)) as Buffer;
  for (const answer of [() => '<html>', () => 'x'.repeat(1e5), ofOtherData, wronglySigned]) {
    const timestamp = await serve(context, answer);
    await expect(signLineage(w.at('net'), w.author, { timestamp })).rejects.toThrow('gave no timestamp');
    await expect(successor(w, 'new', timestamp)).rejects.toThrow('gave no timestamp');
  }
  await expect(signLineage(w.at('net'), w.author, { timestamp: 'tsa.pem' })).rejects.toThrow('http or https');
  expect([readFileSync(w.at('net.sigstore.json')), existsSync(w.at('new.key'))]).toEqual([before, false]);
});

test('a successor is trusted through the old key, unless that was revoked before it named one', async (context) => {
  const [w, tsa] = [await workshop(), await authority(context)];
  await w.net('planned', {}, await successor(w, 'planned-key', tsa.url));
  const policy = await revokeNow(w, tsa.certificate);
  await w.net('stolen', {}, await successor(w, 'thief', tsa.url));
  expect(formatReport(await w.check('planned', { policy }))).toMatch(/trusted as the successor of \w+[^]*accepted/);
  expect(await w.rules('stolen', { policy })).toEqual([4]);
  expect(await w.rules('planned', { policy: w.file('p.yaml', 'extends: ign\nrevokedKeys: [author.pub]') })).toEqual([
    4,
  ]);
  expect(await w.rules('planned', { trust: [w.at('stranger.pub')] })).toEqual([4]);
});

test("a successor can endorse a revoked key's work, which is then declared", async () => {
  const w = await workshop();
  await w.net('net');
  expect((await signLineage(w.at('net'), await successor(w, 'new'))).endorsed).toHaveLength(2);
  expect((await w.check('net')).nets[0]).toMatchObject({ accepted: true, sources: [{ evidence: 'measured' }] });
  const options = { policy: w.file('p.yaml', 'extends: ign\nrevokedKeys: [author.pub]'), trust: [w.at('new.pub')] };
  expect((await w.check('net', options)).nets[0]).toMatchObject({
    accepted: true,
    sources: [{ evidence: 'declared' }],
  });
});

test.for([
  ['revokedKeys: [{ key: author.pub, from: 2026-03-01 }]', 'list "timestampAuthorities"'],
  ['revokedKeys: [{ key: author.pub, from: 1/3/2026 }]', 'must look like'],
  ['revokedKeys: [{ key: author.pub, from: 2026-02-30 }]', 'is not a date'],
  ['timestampAuthorities: [author.pub]', 'no PEM certificate'],
])('%j is an error', async ([line, message]) => {
  await expect(loadPolicy((await workshop()).file('p.yaml', `extends: ign\n${line}`))).rejects.toThrow(message);
});
