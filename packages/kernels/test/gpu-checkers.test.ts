// What other people's tools say of the generated source.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch, systemProgram } from 'test-support';
import { expect, test, vi } from 'vitest';
import { cudaToolkit, oclgrind } from '../../../test-support/gpu.js';
import { createGpuKernel } from '../src/gpu/cards.js';
import { loadNvrtc } from '../src/gpu/hosts/nvrtc.js';
import { OpenClSession } from '../src/gpu/hosts/opencl-session.js';
import { CUDA_PRELUDE } from '../src/gpu/source/dialect.js';
import { stepSource } from '../src/gpu/source/step.js';
import { planProgram } from '../src/nnue/plan.js';
import { expectBytesOfCpu, FULL_CASE, useEnvironment } from './gpu-inputs.js';
import { CASES, PLAIN_LOSS, randomProgram, randomRelation, randomSamples } from './nnue-inputs.js';

/** As small as a net with every kind of stage and of pass can be, since Oclgrind interprets each thread. */
const tiny = randomProgram(
  64,
  [
    ['clip', 128, 255, { max: 255 }],
    ['pairwise', 64, 127, { parts: 2, shift: 9 }],
    ['dense', 6, 1, { sumFactor: 1 / 2000 }],
    ['slice', 5, 1, { start: 1 }],
    ['square', 5, 1, { max: 1 }],
    ['concat', 11, 1, { from: 3, other: 4 }],
    ['concat', 16, 1, { other: 5 }],
    ['dense', 1, 1],
    ['psqt', 1, 9600],
    ['toFloat', 1, 1, { factor: 1 / 9600 }],
    ['add', 1, 1, { from: 8, other: 10, sign: 1 }],
  ],
  {
    buckets: 1,
    outputBuckets: 2,
    sharedRows: 64,
    hasFactors: true,
    hasSlowWeights: true,
    hasByteGradients: true,
    relations: [randomRelation('threats', 4, 127), randomRelation('pawnPairs', 30, 20)],
  },
);

test('Oclgrind finds no race and no bad access, but finds a barrier that is taken out', async (context) => {
  const log = join(scratch(), 'log');
  useEnvironment(oclgrind(context, log));
  await expectBytesOfCpu('opencl', { ...FULL_CASE, program: tiny, counts: [35, 3] });
  expect(readFileSync(log, 'utf8')).toBe('');

  const { compile } = OpenClSession.prototype;
  vi.spyOn(OpenClSession.prototype, 'compile').mockImplementation(function (this: OpenClSession, source) {
    compile.call(this, source.replace(/GLOBAL_BARRIER;/g, 'BARRIER;'));
  });
  const kernel = createGpuKernel({ api: 'opencl' }, tiny, 1, { variants: 0 });
  await kernel.run(randomSamples(1, 1), PLAIN_LOSS);
  kernel.close();
  expect(readFileSync(log, 'utf8')).toMatch(/data race at global memory/);
});

const LOCAL_BYTES = 32 << 10;

test.for([
  [FULL_CASE, 90],
  [CASES['threats, pawn pairs and float layers'], 75],
  [CASES.clipped, 120],
] as const)(
  'NVRTC compiles every variant with no fused float and no spill (%#)',
  ([{ program }, capability], context) => {
    vi.stubEnv('CUDA_PATH', cudaToolkit(context));
    const { stages, programOf } = stepSource(planProgram(program), 16384);
    const kernels = stages.flatMap(({ variants }) => variants);
    const source = CUDA_PRELUDE + programOf(kernels, true);
    const { image, ptx, log } = loadNvrtc(13).compile(source, capability, ['--ptxas-options=-v']);
    // The assembler may fuse only what has no rounding of its own.
    expect(ptx).toMatch(/\bmul\.rn\.f32/);
    expect(ptx).not.toMatch(/\b(fma|mad)\.[\w.]*f(32|64)|\b(mul|add|sub)\.f(32|64)|\.ftz|\.approx|div\.full/);
    expect(ptx).toMatch(/\bdp4a\b[^]*\bdp2a\b/);
    expect(log.match(/\d+ bytes stack frame.*/g)).toEqual(
      kernels.map(() => '0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads'),
    );
    for (const [, bytes] of log.matchAll(/(\d+) bytes smem/g)) expect(Number(bytes)).toBeLessThan(LOCAL_BYTES);

    const file = join(scratch(), 'step.cubin');
    writeFileSync(file, image);
    const code = execFileSync(systemProgram(context, 'nvdisasm'), ['-c', file], {
      encoding: 'utf8',
      maxBuffer: 1 << 28,
    });
    expect(code).toMatch(/\bFMUL\b/);
    // A division of doubles tests its operands with a product of zero, and is correctly rounded.
    expect(code.match(/\bFFMA\b.*/g)?.filter((line) => !/^FFMA R\d+, RZ,/.test(line)) ?? []).toEqual([]);
  },
);
