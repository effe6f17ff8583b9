import { join } from 'node:path';
import { writeAtomic } from '@ign-train/base/internal';
import type { Plan, ReplayResult } from '@ign-train/core/internal';
import type { NetDescription } from '@ign-train/nnue';
import type { Manifest } from '@ign-train/provenance';
import type { Statement } from '@ign-train/provenance/internal';
import { withScratchFolder } from '../data/paths.js';
import { convertNet, type ConvertedNet } from '../train/nets.js';
import { permuteAgain } from '../train/permute.js';

/** A statement does not say which of these it made. */
const KINDS = ['net', 'ckpt', 'onnx'];

/** Gives the file that the statement describes, or else the first that was tried. */
async function repeat(
  { sha256, predicate }: Statement<'conversion'>,
  from: string,
  stem: string,
  plan: Plan,
): Promise<ConvertedNet> {
  const arch = (plan.description as NetDescription | undefined) ?? plan.arch;
  const order = predicate.parameters?.order;
  if (order !== undefined) return permuteAgain(from, `${stem}.net`, order, { arch });
  const made = [];
  for (const kind of KINDS) {
    made.push(await convertNet(from, `${stem}.${kind}`, { arch }));
    if (made.at(-1)!.sha256 === sha256) return made.at(-1)!;
  }
  return made[0];
}

/** Makes each file between the training's result and the manifest's own again. */
export async function convertAgain(
  manifest: Manifest,
  trained: Uint8Array[],
  plan: Plan,
): Promise<Partial<ReplayResult>> {
  const chain: Statement<'conversion'>[] = [];
  for (let at = manifest.head; at.kind === 'conversion'; at = manifest.statements.get(at.predicate.from.statement!)!)
    chain.unshift(at);
  if (chain.length === 0) return {};
  return withScratchFolder(async (folder) => {
    let path = join(folder, 'trained');
    await writeAtomic(path, trained);
    for (const [conversions, statement] of chain.entries()) {
      const { out, sha256: actual } = await repeat(statement, path, join(folder, String(conversions)), plan);
      const expected = statement.sha256;
      if (actual !== expected) return { reproduced: false, compared: 'conversion', conversions, expected, actual };
      path = out;
    }
    return { conversions: chain.length, expected: manifest.head.sha256, actual: manifest.head.sha256 };
  });
}
