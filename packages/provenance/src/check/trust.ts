// Which signatures count under a policy: its trusted keys and their successors, less what it revokes.
import { shortKey } from '../labels.js';
import type { Manifest } from '../sign/manifest.js';
import type { Policy } from './policy.js';
import type { Statement } from '../sign/statements.js';
import { provenTimes } from '../sign/timestamps.js';

/** A signature is on a statement, or on a manifest as a whole. */
type Signed = Statement | Manifest;

/** Each reason reads on from the name of what was signed. */
export interface Trust {
  revocation(signer: string, signed: Signed): string | undefined;
  /** Why a signature does not count, if it does not. */
  fault(signer: string | undefined, signed: Signed): string | undefined;
  standing(signer: string, signed: Signed): 'trusted' | 'revoked' | 'not trusted';
  /** The key through which this one is trusted, if the policy does not name it. */
  predecessor(key: string): string | undefined;
}

export async function trustIn(manifest: Manifest, policy: Policy): Promise<Trust> {
  const { trustedKeys, revokedKeys, revokedFrom = [], timestampAuthorities = [] } = policy;
  const times = await provenTimes(manifest, revokedFrom.length > 0 ? timestampAuthorities : []);
  const predecessors = new Map<string, string>();

  function revocation(signer: string, signed: Signed): string | undefined {
    if (revokedKeys.includes(signer)) return `is signed by the revoked key ${shortKey(signer)}`;
    const time = times.get(signed) ?? Infinity;
    const date = revokedFrom.find(({ key, from }) => key === signer && !(time < Date.parse(from)))?.from;
    const cause = 'and no timestamp of an authority that the policy trusts shows that it was signed before';
    return date && `is signed by the key ${shortKey(signer)}, which is revoked from ${date}, ${cause}`;
  }

  function standing(signer: string, signed: Signed): ReturnType<Trust['standing']> {
    if (revocation(signer, signed)) return 'revoked';
    return trustedKeys.includes(signer) || predecessors.has(signer) ? 'trusted' : 'not trusted';
  }

  function fault(signer: string | undefined, signed: Signed): string | undefined {
    if (signer === undefined) return 'is not signed; its author can sign it with "ign-train sign"';
    if (standing(signer, signed) !== 'not trusted') return revocation(signer, signed);
    const hint = trustedKeys.length === 0 ? '; name the keys that you trust with --trust' : '';
    return `is signed by the key ${shortKey(signer)}, which is not trusted${hint}`;
  }

  const successions = [...manifest.statements.values()].filter(({ kind }) => kind === 'succession');
  const reached = new Set(trustedKeys);
  for (const key of reached) {
    for (const succession of successions) {
      const { predicate, sha256: next } = succession;
      if (predicate.signer !== key || reached.has(next) || revocation(key, succession)) continue;
      // A key that signed nothing here needs no standing, which also bounds this loop by the limit on keys.
      if (!manifest.keys.has(next)) continue;
      reached.add(next);
      predecessors.set(next, key);
    }
  }
  return { revocation, fault, standing, predecessor: (key) => predecessors.get(key) };
}
