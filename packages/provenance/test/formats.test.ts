import { spawnSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { repository, systemProgram } from 'test-support';
import { expect, test } from 'vitest';
import { historySchema } from '../src/sign/history.js';
import {
  checkNets,
  formatReport,
  generateKeyFiles,
  loadPolicy,
  loadPublicKey,
  loadSigningKey,
  type Policy,
} from '../src/index.js';
import { policySchema } from '../src/check/policy-schema.js';
import { manifestSchema, statementSchemas } from '../src/sign/statement-schema.js';
import { workshop } from './workshop.js';

const schemas = [
  ...[...statementSchemas.values()].map(({ schema }) => schema),
  manifestSchema,
  policySchema,
  historySchema,
];

// After a change to a schema, `vitest -u` writes the published file again.
test.for(schemas.map((schema) => [String(schema.$id).split(':').slice(2).join('.'), schema] as const))(
  'the published %s schema is valid and is the one in use',
  async ([name, schema]) => {
    expect(new Ajv2020().validateSchema(schema)).toBe(true);
    await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(`../schemas/${name}.json`);
  },
);

test('a stored manifest of version 1 is accepted', async () => {
  const stored = join(repository, 'packages/provenance/test/fixtures');
  const { accepted, nets } = await checkNets([join(stored, 'net')], { trust: [join(stored, 'author.pub')] });
  expect([accepted, nets[0].sources[0].name]).toEqual([true, 'Igel 2.9.0']);
});

test('what an endorsement of version 1 vouches for is declared, and the verdict says so', async () => {
  const stored = join(repository, 'packages/provenance/test/fixtures');
  const check = (policy: Policy | string) =>
    checkNets([join(stored, 'endorsed')], { policy, trust: [join(stored, 'endorser.pub')] });
  const report = await check('ign');
  expect(report.nets[0]).toMatchObject({ accepted: true, sources: [{ evidence: 'declared' }] });
  expect(formatReport(report)).toMatch(/\naccepted: .* policy, resting on declared facts$/);
  expect((await check({ ...(await loadPolicy('ign')), requireMeasured: true })).accepted).toBe(false);
});

test.for(['ign-measured', 'my-engine'])('the example policy %s loads', async (name) => {
  expect((await loadPolicy(join(repository, `examples/policies/${name}.yaml`))).engines).toHaveLength(1);
});

test('cosign verifies a manifest, and refuses another key or another file', async (context) => {
  const cosign = systemProgram(context, 'cosign');
  const w = await workshop();
  await w.net('net');
  const root = w.file('root.json', '{"mediaType":"application/vnd.dev.sigstore.trustedroot+json;version=0.1"}');
  const common = ['verify-blob-attestation', '--bundle', w.at('net.sigstore.json'), '--trusted-root', root];
  const flags = [...common, '--insecure-ignore-tlog', '--type', 'urn:ign-train:manifest:v1'];
  const verifies = (key: string, file: string) => spawnSync(cosign, [...flags, '--key', w.at(key), file]).status === 0;
  expect(verifies('author.pub', w.at('net'))).toBe(true);
  expect(verifies('stranger.pub', w.at('net'))).toBe(false);
  expect(verifies('author.pub', w.file('other'))).toBe(false);
});

test('keys are private, may have a passphrase, and are never overwritten or echoed', async () => {
  const w = await workshop();
  const { id, privateKeyPath, publicKeyPath } = await generateKeyFiles(w.at('k'), 'secret');
  const pem = readFileSync(privateKeyPath, 'utf8');
  if (process.platform !== 'win32') expect(statSync(privateKeyPath).mode & 0o777).toBe(0o600);
  expect((await loadSigningKey(privateKeyPath, 'secret')).id).toBe(id);
  await expect(loadSigningKey(privateKeyPath)).rejects.toThrow('has a passphrase');
  await expect(loadSigningKey(privateKeyPath, 'guess')).rejects.toThrow('wrong passphrase');
  await expect(loadSigningKey(pem)).rejects.toThrow(/^give the path of the key file, not the key itself$/);
  await expect(loadSigningKey(publicKeyPath)).rejects.toThrow('this is a public key');
  await expect(loadPublicKey(w.at('author.key'))).rejects.toThrow('this is a private key');
  await expect(generateKeyFiles(w.at('k'))).rejects.toMatchObject({ code: 'ALREADY_EXISTS' });
  expect(readFileSync(privateKeyPath, 'utf8')).toBe(pem);
  const pasted = `\ufeff\r\n${readFileSync(publicKeyPath, 'utf8').replaceAll('\n', ' \r\n\r\n  ')}`;
  expect((await loadPublicKey(w.file('pasted.pub', pasted))).id).toBe(id);
});
