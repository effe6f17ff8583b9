import { didYouMean } from '@ign-train/base/portable';
import type { Architecture } from '../architecture.js';
import { refuse } from './limits.js';

/** bullet's names: `l0f` is the factoriser of `l0w`. Any other name comes back as it is. */
export const factoriserOf = (name: string): string => name.replace(/^(l\d)w$/, '$1f');
export const factorised = (name: string): string => name.replace(/^(l\d)f$/, '$1w');

/** It must list every tensor, and may list the factorisers that training has too. */
export function checkRawFile({
  description: { rawFile },
  tensors,
  layers,
  features,
  hasFactoriser,
  outputBuckets,
}: Architecture): void {
  if (!rawFile) return;
  const names = Object.keys(tensors);
  const known = [
    ...names,
    ...(hasFactoriser && !features.unusedRows ? ['l0f'] : []),
    ...(outputBuckets > 1 ? layers.map((_, i) => `l${i + 1}f`) : []),
  ];
  rawFile.forEach((name, i) => {
    if (!known.includes(name))
      refuse(`rawFile.${i}`, `is "${name}"${didYouMean(name, known)}, but the net has ${known.join(', ')}`);
  });
  const missing = names.filter((name) => !rawFile.includes(name));
  if (missing.length) refuse('rawFile', `leaves out ${missing.join(', ')}`);
}
