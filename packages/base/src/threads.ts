import { readFileSync } from 'node:fs';
// eslint-disable-next-line no-restricted-syntax
import { availableParallelism } from 'node:os';
import { join } from 'node:path';

function readWords(path: string): string[] {
  try {
    return readFileSync(path, 'utf8').trim().split(/[ \n]/);
  } catch {
    return [];
  }
}

/** How many cores' worth of time Linux's control groups allow this process; Infinity without a limit. */
export function cpuQuota(root = '/'): number {
  let least = Infinity;
  for (const line of readWords(join(root, 'proc/self/cgroup'))) {
    // Version 2 names no controller.
    const [, controllers, group] = /^\d+:(|(?:[^:]*,)?cpu(?:,[^:]*)?):(.*)/.exec(line) ?? [];
    const steps = group?.split('/') ?? [];
    // Every group above ours limits us too. A container may be told the host's path, yet see its own group as the top.
    for (let depth = 1; depth <= steps.length; depth++) {
      const folder = join(root, 'sys/fs/cgroup', controllers && 'cpu', ...steps.slice(0, depth));
      const files = controllers ? ['cpu.cfs_quota_us', 'cpu.cfs_period_us'] : ['cpu.max'];
      const [quota, period] = files.flatMap((file) => readWords(join(folder, file))).map(Number);
      if (quota > 0 && period > 0) least = Math.min(least, quota / period);
    }
  }
  return least;
}

/** The cores that the affinity mask and a container's quota leave us. Node 20 itself heeds only the mask. */
export function defaultThreads(root = '/'): number {
  return Math.min(availableParallelism(), Math.ceil(cpuQuota(root)));
}
