import { expect, test } from 'vitest';
import { pocl } from '../../../test-support/gpu.js';
import { stepSource } from '../src/gpu/source/step.js';
import { planProgram } from '../src/nnue/plan.js';
import { expectBytesOfCpu, FULL_CASE, useEnvironment } from './gpu-inputs.js';
import { CASES } from './nnue-inputs.js';

const others = Object.keys(CASES).filter((name) => CASES[name] !== FULL_CASE);

test.for(others)("%s: OpenCL gives the CPU's bytes", async (name, context) => {
  useEnvironment(pocl(context));
  await expectBytesOfCpu('opencl', CASES[name], others.indexOf(name));
});

test("every variant of every kernel gives the CPU's bytes", async (context) => {
  useEnvironment(pocl(context));
  // Enough for lists that are cut into segments, and for a full group.
  const example = { ...FULL_CASE, counts: [900, 2, 40] };
  const { stages } = stepSource(planProgram(example.program), 900);
  const counts = stages.map(({ variants }) => variants.length);
  expect(counts.filter((count) => count > 1)).toHaveLength(6);
  for (let variant = 0; variant < Math.max(...counts); variant++) await expectBytesOfCpu('opencl', example, variant);
});
