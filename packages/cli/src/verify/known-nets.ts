import type { Policy } from '@ign-train/provenance';
import { type Link, fileLabel, recognise } from '@ign-train/provenance/internal';
import type { Gap } from './findings.js';

/** A net with a statement is trained again. One without counts only if the policy has its whole digest. */
export function gapsOfNet(net: Partial<Link> | undefined, policy: Policy): Gap[] {
  if (!net || net.statement || recognise(policy, net)?.by === 'digest') return [];
  const reason = `the net ${fileLabel(net)} has no manifest, and the policy's knownNets lacks its whole digest`;
  return [{ why: 'declared', reason }];
}
