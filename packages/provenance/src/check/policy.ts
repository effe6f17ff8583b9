import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { IgnError } from '@ign-train/base';
import { didYouMean, readDocument } from '@ign-train/base/internal';
import { loadPublicKey, parsePublicKey } from '../sign/keys.js';
import { policySchema, type DatedRevocation, type PolicyDocument } from './policy-schema.js';
import { readAuthorities } from '../sign/timestamps.js';
import { isEmptyRange } from './versions.js';

/** A policy with its defaults filled in and its keys resolved to ids. */
export interface Policy
  extends Required<Omit<PolicyDocument, 'version' | 'extends' | 'revokedKeys' | Later>>, Pick<PolicyDocument, Later> {
  /** Whatever these signed. */
  revokedKeys: string[];
  /** What these signed counts only with an earlier timestamp of one of `timestampAuthorities`, here as PEM text. */
  revokedFrom?: DatedRevocation[];
}

/** What versions 2 and 3 added. */
type Later = 'timestampAuthorities' | 'allowedBooks' | 'forbiddenBooks' | 'anySource' | 'maxFreeChoices';

/** In a policy: this release or binary has a handcrafted evaluation. */
export const NO_NET = 'none';

const empty: Omit<Policy, 'name'> = {
  engines: [],
  origins: [],
  knownBinaries: [],
  knownNets: [],
  forbiddenOptions: [],
  trustedKeys: [],
  revokedKeys: [],
  hardware: ['own', 'rented'],
  requireMeasured: false,
  requireKnownBinary: false,
};

/** The Igel Generation Network rules. The nets are those that Igel's README has listed as IGN. */
export const ignPolicy: Policy = {
  ...empty,
  name: 'ign',
  engines: [
    {
      name: 'Igel',
      versions: '>=2.6.0',
      exclude: ['>=2.7.0 <2.9.0'],
      nets: [
        { versions: '<2.7.0', net: NO_NET },
        { versions: '<2.9.0', net: 'Night Nurse' },
        { versions: '<3.0.0', net: 'ign-0-9b1937cc' },
        // At 3.0.0 and 3.1.0 the makefile still named the net before the one in the release notes.
        { versions: '3.0.0', net: 'ign-1-139b702b', or: 'ign-0-9b1937cc' },
        { versions: '<3.0.5', net: 'ign-1-139b702b' },
        { versions: '<3.1.0', net: 'ign-1-d593efbd' },
        { versions: '3.1.0', net: 'ign-1-3e998e78', or: 'ign-1-d593efbd' },
        { versions: '<3.2.0', net: 'ign-1-3e998e78' },
        { versions: '<3.3.0', net: 'ign-1-9a48854b' },
        { versions: '<3.4.0', net: 'ign-2-51ba2968' },
        { versions: '<3.5.0', net: 'ign-3-debc71a4' },
        { versions: '>=3.6.14 <3.6.26', net: '3.6.14.nnue' },
        { versions: '>=3.5.0', net: 'c049c117' },
      ],
    },
  ],
  knownNets: [
    'ign-0-9b1937cc',
    'ign-1-139b702b',
    'ign-1-3e998e78',
    'ign-1-d593efbd',
    'ign-1-9a48854b',
    'ign-2-51ba2968',
    'ign-3-debc71a4',
  ],
};

function builtIn(name: string): Policy | undefined {
  if (name === 'ign') return structuredClone(ignPolicy);
  if (name === 'claims') return { ...structuredClone(empty), name, anySource: true, hardware: 'any' };
  if (!/^own-data(:|$)/.test(name)) return undefined;
  const engine = name.slice('own-data:'.length).trim();
  if (!engine) throw new IgnError('BAD_POLICY', 'the own-data policy needs the name of an engine, as in own-data:Igel');
  return { ...structuredClone(empty), name, engines: [{ name: engine }], hardware: 'any' };
}

const builtInNames = (name: string): string =>
  `ign, own-data:ENGINE, claims${didYouMean(name, ['ign', 'own-data', 'claims'])}`;

/** The ids of keys that are given as ids, PEM text or files. */
export function keyIds(keys: string[], folder = '.'): Promise<string[]> {
  const idOf = async (key: string): Promise<string> => {
    if (/^[0-9a-f]{64}$/i.test(key)) return key.toLowerCase();
    return (
      key.includes('-----BEGIN') ? parsePublicKey(key, 'a listed key') : await loadPublicKey(resolve(folder, key))
    ).id;
  };
  return Promise.all(keys.map(idOf));
}

async function revocationsIn(
  { revokedKeys = [], timestampAuthorities = [] }: PolicyDocument,
  path: string,
): Promise<Pick<Policy, 'revokedKeys' | 'revokedFrom' | 'timestampAuthorities'>> {
  const folder = dirname(path);
  const revokedFrom: DatedRevocation[] = [];
  for (const { key, from } of revokedKeys.filter((entry) => typeof entry !== 'string')) {
    const day = from.slice(0, 10);
    if (Number.isNaN(Date.parse(from)) || !new Date(day).toISOString().startsWith(day))
      throw new IgnError('BAD_POLICY', `${path}: ${from} is not a date`);
    if (timestampAuthorities.length === 0)
      throw new IgnError(
        'BAD_POLICY',
        `${path}: to revoke a key from a date, list "timestampAuthorities" whose times you trust`,
      );
    revokedFrom.push({ key: (await keyIds([key], folder))[0], from });
  }
  const certificates = await Promise.all(timestampAuthorities.map((file) => readAuthorities(resolve(folder, file))));
  const forEver = revokedKeys.filter((entry) => typeof entry === 'string');
  return { revokedKeys: await keyIds(forEver, folder), revokedFrom, timestampAuthorities: certificates.flat() };
}

/** A range that nothing meets would exclude nothing, and let through the very version that it was meant to ban. */
function requireSoundRanges({ engines }: Policy, place: string): void {
  for (const { name, versions = [], exclude = [], nets = [] } of engines) {
    const empty = [versions, exclude, nets.map((net) => net.versions)].flat().find(isEmptyRange);
    if (empty === undefined) continue;
    const advice = 'all the bounds of a range must hold, so list separate versions as separate entries';
    throw new IgnError('BAD_POLICY', `${place}: no version of ${name} can be "${empty}"; ${advice}`);
  }
}

/** The policy of a check, with the keys that its caller trusts besides. */
export async function policyOf(given: { policy?: string | Policy; trust?: string[] }): Promise<Policy> {
  const policy = typeof given.policy === 'object' ? given.policy : await loadPolicy(given.policy ?? 'ign');
  requireSoundRanges(policy, policy.name);
  return { ...policy, trustedKeys: [...policy.trustedKeys, ...(await keyIds(given.trust ?? []))] };
}

/** Loads `ign`, `own-data:ENGINE`, `claims`, or a YAML or JSON file. */
export async function loadPolicy(nameOrPath: string): Promise<Policy> {
  const known = builtIn(nameOrPath);
  if (known) return known;
  if (!existsSync(nameOrPath)) {
    throw new IgnError(
      'BAD_POLICY',
      `${nameOrPath}: no such policy file; the built-in ones are ${builtInNames(nameOrPath)}`,
    );
  }
  const document = await readDocument<PolicyDocument>(nameOrPath, policySchema);
  const base = document.extends === undefined ? empty : builtIn(document.extends);
  if (!base)
    throw new IgnError('BAD_POLICY', `${nameOrPath}: "extends" must be one of ${builtInNames(document.extends!)}`);
  // Lists add to the base, so that extending a policy cannot drop its exclusions by accident.
  const policy: Policy = {
    name: document.name ?? basename(nameOrPath),
    engines: [...(document.engines ?? []), ...base.engines],
    origins: document.origins ?? [],
    knownBinaries: document.knownBinaries ?? [],
    knownNets: [...(document.knownNets ?? []), ...base.knownNets],
    forbiddenOptions: document.forbiddenOptions ?? [],
    trustedKeys: await keyIds(document.trustedKeys ?? [], dirname(nameOrPath)),
    ...(await revocationsIn(document, nameOrPath)),
    allowedBooks: document.allowedBooks,
    forbiddenBooks: document.forbiddenBooks,
    hardware: document.hardware ?? base.hardware,
    requireMeasured: document.requireMeasured ?? false,
    requireKnownBinary: document.requireKnownBinary ?? false,
    anySource: document.anySource ?? base.anySource,
    maxFreeChoices: document.maxFreeChoices,
  };
  requireSoundRanges(policy, nameOrPath);
  if (policy.anySource || policy.engines.length + policy.origins.length > 0) return policy;
  throw new IgnError('BAD_POLICY', `${nameOrPath}: it allows no data at all; give "engines" or "extends"`);
}

/**
 * How a policy knows a net. Igel publishes eight digits of each digest, and a determined person can make another file
 * with the same eight, so such a match is weaker than one of the whole digest.
 */
export function recognise(
  policy: Policy,
  net: { name?: string; sha256?: string },
): { as: string; by: 'digest' | 'prefix' | 'name' } | undefined {
  const { name, sha256 } = net;
  if (sha256 && policy.knownNets.includes(sha256)) return { as: name ?? sha256, by: 'digest' };
  const as = policy.knownNets.find((known) =>
    sha256 ? !/^[0-9a-f]{64}$/.test(known) && sha256.startsWith(known.slice(-8)) : known === name,
  );
  return as ? { as, by: sha256 ? 'prefix' : 'name' } : undefined;
}
