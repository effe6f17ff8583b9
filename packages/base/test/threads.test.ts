import { mkdirSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { scratch } from 'test-support';
import { expect, test } from 'vitest';
import { cpuQuota, defaultThreads } from '../src/threads.js';

function machine(groups: string, files: Record<string, string>) {
  const root = scratch();
  for (const [name, text] of Object.entries({ '../../../proc/self/cgroup': groups, ...files })) {
    const path = join(root, 'sys/fs/cgroup', name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `${text}\n`);
  }
  return root;
}

const version1 = (folder: string, quota: number) => ({
  [`${folder}/cpu.cfs_quota_us`]: String(quota),
  [`${folder}/cpu.cfs_period_us`]: '100000',
});

test.each<[string, string, Record<string, string>, number]>([
  ['no control groups', '', {}, Infinity],
  ['no limit', '0::/', { 'cpu.max': 'max 100000' }, Infinity],
  ['docker --cpus 2.5', '0::/', { 'cpu.max': '250000 100000' }, 2.5],
  ['a limit above us', '0::/pod/us', { 'pod/cpu.max': '150000 50000', 'pod/us/cpu.max': '800000 100000' }, 3],
  ['a limit beside us', '0::/us', { 'other/cpu.max': '100000 100000' }, Infinity],
  ['version 1, no limit', '1:cpu:/\n0::/', version1('cpu', -1), Infinity],
  ["version 1, told the host's path", '5:cpuset:/x\n4:cpu,cpuacct:/docker/1f', version1('cpu', 400000), 4],
  ['version 1, another controller', '5:cpuset:/x\n4:cpuacct,cpu:/', version1('cpu/x', 100000), Infinity],
])('the quota with %s', (_, groups, files, cores) => {
  expect(cpuQuota(machine(groups, files))).toBe(cores);
});

test('the default is at least one thread, and no more than the cores', () => {
  expect(defaultThreads(machine('0::/', { 'cpu.max': '20000 100000' }))).toBe(1);
  expect(defaultThreads(machine('0::/', { 'cpu.max': '900000000 100000' }))).toBe(availableParallelism());
});
