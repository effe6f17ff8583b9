import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '@ign-train/base/internal';
import { scratch } from 'test-support';
import * as provenance from '../src/index.js';
import type { CheckOptions, DataSetClaims, NetClaims, Signing, Source } from '../src/index.js';

export function source(name: string, more: Partial<Source> = {}): Source {
  return { evidence: 'measured', engine: { name }, depth: 8, positions: 1000, ...more };
}

/** A folder in which one author makes small data sets and nets with real manifests. */
export async function workshop() {
  const folder = scratch();
  const at = (name: string) => join(folder, name);
  const signer = async (name: string) => {
    await provenance.generateKeyFiles(at(name));
    return { key: await provenance.loadSigningKey(at(`${name}.key`)), hardware: 'own' as const };
  };
  const [author, stranger] = [await signer('author'), await signer('stranger')];
  const file = (name: string, content = `bytes of ${name}`) => (writeFileSync(at(name), content), at(name));

  async function data(
    name: string,
    claims: Partial<DataSetClaims> & { shard?: object } = {},
    signing: Signing = author,
  ) {
    const { shard, sources = claims.parents ? [] : [source('Igel 2.6.0 64 BMI2')], ...rest } = claims;
    const positions = claims.positions ?? (sources.reduce((sum, each) => sum + each.positions, 0) || 1000);
    mkdirSync(at(name));
    file(`${name}/0.arrow`, name);
    const shards = [{ file: '0.arrow', sha256: sha256(name), bytes: name.length, ...shard }];
    file(`${name}/index.json`, JSON.stringify({ positions, shards }));
    return (await provenance.writeDataSetManifest(at(name), { game: 'chess', positions, sources, ...rest }, signing))
      .manifest;
  }

  async function net(name: string, claims: Partial<NetClaims> = {}, signing: Signing = author) {
    const complete = {
      generation: 'ign-0',
      architecture: 'halfkp_256x2-32-32',
      parameters: { batch: 16384 },
      toolkit: { version: '0.1.0' },
      positionsSeen: 5000,
      training: claims.training ?? [await data(`${name}-data`, {}, signing)],
      ...claims,
    };
    return (await provenance.writeNetManifest(file(name), complete, signing)).manifest;
  }

  /** Data from Igel 2.9.0 with `teacher` in `EvalFile`. */
  const taughtBy = (name: string, teacher: provenance.Artifact) =>
    data(name, {
      sources: [source('Igel 2.9.0', { teacher: { sha256: teacher.sha256, evidence: 'file' } })],
      teachers: [teacher],
    });

  const check = (name: string, options: CheckOptions = {}) =>
    provenance.checkNets([at(name)], { trust: [at('author.pub')], ...options });
  const rules = async (name: string, options?: CheckOptions) => [
    ...new Set((await check(name, options)).violations.map(({ rule }) => rule)),
  ];
  return { folder, at, file, author, stranger, data, net, taughtBy, check, rules };
}
