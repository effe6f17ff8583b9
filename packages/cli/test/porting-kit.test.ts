import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { train } from 'ign-train';
import { cliJson, repository, scratch, systemProgram } from 'test-support';
import { expect, test } from 'vitest';

const data = join(repository, 'examples/data/validation.binpack');

test.for(['chess768_64x2-1', 'chess768_hm_k01234455666677778_32x2-1x8'])(
  'the C evaluator of %s gives our values',
  async (arch, context) => {
    const cc = systemProgram(context, 'cc');
    const out = scratch();
    const { checkpoint } = await train({ arch, data, out, parameters: { positions: 50_000 } });
    const [net, kit, program] = ['net.bin', 'kit', 'evaluate'].map((name) => join(out, name));
    await cliJson(['export', checkpoint, '--out', net, '--kit', kit]);
    execFileSync(cc, ['-std=c99', '-O1', '-Wall', '-Wextra', '-Werror', join(kit, 'evaluate.c'), '-o', program]);

    const positions = readFileSync(join(kit, 'positions.txt'), 'utf8');
    const expected = [...positions.matchAll(/\| (-?\d+) \| (-?\d+)$/gm)].map(
      ([, raw, value]) => `${raw} ${value} ok\n`,
    );
    expect(new Set(expected).size).toBeGreaterThan(90);
    expect(execFileSync(program, [net], { input: positions, encoding: 'utf8' })).toBe(expected.join(''));
    expect(spawnSync(program, [net], { input: positions.replace(/\| (-?\d+) \|/, '| 1$1 |') }).status).toBe(1);

    const last = JSON.parse(readFileSync(join(kit, 'layout.json'), 'utf8')).sections.at(-1);
    expect(statSync(net).size).toBe(64 * Math.ceil((last.offset + 2 * last.count) / 64));
  },
);
