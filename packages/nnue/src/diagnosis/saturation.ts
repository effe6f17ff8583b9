import { RELEASES } from '../formula/releases.js';
import type { NnueNet } from '../net.js';
import { countSaturating } from '../train/export-report.js';
import { sampleCount } from './probe.js';

/** Says so if the target's AVX2 build would evaluate the net wrongly, and more often than the net that it started from. */
export function saturationIn(target: string, net: NnueNet, samples: Uint32Array, start?: NnueNet): string[] {
  const count = RELEASES[target]?.saturates ? countSaturating(net, samples) : 0;
  if (count === 0 || (start && count <= countSaturating(start, samples))) return [];
  const positions = `${count} of ${sampleCount(samples)} validation positions`;
  return [`the AVX2 build of ${target} would saturate on ${positions}; train with --weight-limit 64`];
}
