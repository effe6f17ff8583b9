import koffi from 'koffi';
import { scratch } from 'test-support';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { cudaStandIn, pocl } from '../../../test-support/gpu.js';
import { parseDevice, prepareDevice } from '../src/device.js';
import { createGpuKernel, listCards, pickCard } from '../src/gpu/cards.js';
import { stepSource } from '../src/gpu/source/step.js';
import { createProgramKernel } from '../src/nnue/kernel.js';
import { planProgram } from '../src/nnue/plan.js';
import { expectBytesOfCpu, FULL_CASE, useEnvironment } from './gpu-inputs.js';
import { CASES, PLAIN_LOSS, randomSamples } from './nnue-inputs.js';

/** What a test puts here stands in for that call of the real OpenCL library, which it gets first. */
const replaced = vi.hoisted(() => ({ calls: {} }));

vi.mock('../src/gpu/hosts/opencl-calls.js', async (original) => {
  const module = (await original()) as { loadOpenCl(): object };
  const wrap = ([name, real]) => [
    name,
    (...given) => (replaced.calls[name] ?? ((call, ...all) => call(...all)))(real, ...given),
  ];
  return { ...module, loadOpenCl: () => Object.fromEntries(Object.entries(module.loadOpenCl()).map(wrap)) };
});

afterEach(() => {
  vi.unstubAllEnvs();
  replaced.calls = {};
});

const failure = (code: string, message: RegExp) =>
  expect.objectContaining({ code, message: expect.stringMatching(message) });

const SMALL = CASES.squared;
const small = (api, capacity = 400, number?) =>
  createGpuKernel({ api, number }, SMALL.program, capacity, { variants: 0 });

test('a device is a word, perhaps with a number', () => {
  expect([undefined, 'cpu', 'cuda', 'opencl:12'].map(parseDevice)).toEqual([
    undefined,
    undefined,
    { api: 'cuda' },
    { api: 'opencl', number: 12 },
  ]);
  expect(() => parseDevice('cdua')).toThrow(failure('BAD_ARGUMENT', /did you mean "cuda"/));
  for (const text of ['', 'cpu:0', 'cuda:', 'cuda:-1', 'cuda:0,1', 'metal'])
    expect(() => parseDevice(text)).toThrow(failure('BAD_ARGUMENT', /is no device/));
});

test.for(['opencl', 'cuda'])('%s with no driver is refused in one line', async (api) => {
  vi.stubEnv(`IGN_TRAIN_${api.toUpperCase()}_LIBRARY`, `${scratch()}/none.so`);
  await expect(prepareDevice(api)).rejects.toEqual(
    failure('NO_DEVICE', /^--device \w+: .*none\.so, which does not load.*$/),
  );
});

describe('OpenCL', () => {
  test("gives the CPU's bytes, and a race leaves no trace in them", async (context) => {
    useEnvironment(pocl(context));
    const { raceTimes } = await expectBytesOfCpu('opencl', FULL_CASE, 'race');
    const seconds = raceTimes!.flatMap((stage) => Object.values(stage.seconds));
    expect(seconds.length).toBeGreaterThan(raceTimes!.length);
    expect(seconds.every(Number.isFinite)).toBe(true);
  });

  test('says so when it runs on the CPU, and builds plain dot products where packed ones fail', async (context) => {
    useEnvironment(pocl(context));
    const built = (replaced.calls.createProgram = vi.fn((real, ...given) => real(...given)));
    built.mockImplementationOnce((real, context) => real(context, 1, ['no program'], null));
    const onWarning = vi.fn();
    const kernel = createGpuKernel({ api: 'opencl' }, SMALL.program, 400, { onWarning });
    expect(built).toHaveBeenCalledTimes(2);
    expect(onWarning.mock.calls).toEqual([[expect.stringMatching(/^opencl:0 \(.*\) is the CPU and no GPU/)]]);

    replaced.calls.getEventInfo = (_, event, field, size, status) => (status[0] = -5);
    const lost = failure('DEVICE_LOST', /^opencl:0 \(.*\) was lost \(a step gave CL_OUT_OF_RESOURCES\).*$/);
    await expect(kernel.run(randomSamples(9, 1), PLAIN_LOSS)).rejects.toEqual(lost);
    expect(() => kernel.get('pending')).toThrow(lost);
    kernel.close();
  });

  test('refuses a card with no doubles', (context) => {
    useEnvironment(pocl(context));
    replaced.calls.getDeviceInfo = (real, device, field, size, to, written) => {
      real(device, field, size, to, written);
      if (field === 0x1030 && to) to.write('fp16', to.indexOf('cl_khr_fp64') + 7);
    };
    expect(listCards().cards.at(-1)).toMatchObject({ device: 'opencl:0', fault: expect.stringMatching(/no doubles/) });
    expect(() => pickCard({ api: 'opencl' })).toThrow(
      failure('NO_DEVICE', /^opencl:0 .* cannot train: it has no doubles.*$/),
    );
  });

  test('finds that other programs hold the memory', async (context) => {
    useEnvironment(pocl(context));
    const { openClError } = await import('../src/gpu/hosts/opencl-calls.js');
    let left = 150e6;
    replaced.calls.enqueueFill = (real, queue, buffer, pattern, size, offset, bytes) => {
      if ((left -= bytes) < 0) throw openClError('clEnqueueFillBuffer', -4);
    };
    expect(() => small('opencl', 131072)).toThrow(failure('DEVICE_FULL', /needs 0\.\d+ GB, .* --batch \d+ would fit$/));
  });
});

describe("CUDA's host, on a stand-in for the driver", () => {
  const leaks = () => koffi.load(process.env.IGN_TRAIN_CUDA_LIBRARY!).func('int standInLeaks()')();

  test("gives the CPU's bytes after a race, and frees all that it took", async (context) => {
    useEnvironment(cudaStandIn(context));
    await expectBytesOfCpu('cuda', FULL_CASE, 'race');
    expect(leaks()).toBe(0);
  });

  test('lists and picks cards', (context) => {
    useEnvironment({ ...pocl(context), ...cudaStandIn(context) });
    const facts = { name: 'Stand-in B', driver: 'CUDA 12.4, NVRTC 12.4', memoryBytes: 8e9, isGpu: true };
    expect(listCards().cards[1]).toEqual({ device: 'cuda:1', ...facts });
    expect(pickCard({ api: 'cuda' }).name).toBe('Stand-in A');
    expect(() => pickCard({ api: 'cuda', number: 2 })).toThrow(failure('NO_DEVICE', /choose from cuda:0 .* cuda:1/));
  });

  test('keeps batches in flight apart, on two cards at once', async (context) => {
    useEnvironment(cudaStandIn(context));
    const cpu = createProgramKernel(SMALL.program, 400);
    const cards = [0, 1].map((number) => small('cuda', 400, number));
    const expected = [];
    const flights = [];
    const samples = new Uint32Array(8 * 40);
    for (let count = 30; count < 40; count++) expected.push(await cpu.run(randomSamples(count, count), PLAIN_LOSS));
    for (let count = 30; count < 40; count++) {
      samples.set(randomSamples(count, count));
      flights.push(cards[count % 2].run(samples.subarray(0, 8 * count), PLAIN_LOSS));
    }
    expect(await Promise.all(flights)).toEqual(expected);
    for (const words of [0, 7, 8 * 401])
      expect(() => cards[0].run(new Uint32Array(words), PLAIN_LOSS)).toThrow(/length/);
    for (const card of cards) card.close();
    expect(leaks()).toBe(0);
  });

  test('names the largest batch that would fit', (context) => {
    useEnvironment({ ...cudaStandIn(context), STAND_IN_FREE_BYTES: '100000000' });
    const line =
      /^cuda:0 \(Stand-in A\): at batch 131072 this net needs 0\.\d\d GB, and the card has 0\.10 GB free; --batch 16384 would fit$/;
    expect(() => small('cuda', 131072)).toThrow(failure('DEVICE_FULL', line));
    expect(() => small('cuda', 32768)).toThrow(/--batch 16384 would fit/);
    small('cuda', 16384).close();
    vi.stubEnv('STAND_IN_FREE_BYTES', '1000000');
    expect(() => small('cuda')).toThrow(/no batch would fit$/);
    expect(leaks()).toBe(0);
  });
});

test('at the limits of a description, no kernel passes what every card allows', () => {
  const { program } = FULL_CASE;
  const layers = program.layers.map((layer, i) => (i ? layer : { ...layer, inputs: 4096, outputs: 128 }));
  const { stages } = stepSource(planProgram({ ...program, width: 4096, outputBuckets: 32, layers }), 131072);
  for (const { name, buffers, blocks } of stages.flatMap(({ variants }) => variants)) {
    // OpenCL promises 1024 bytes of parameters, and AMD counts a launch's threads in 32 bits.
    expect(buffers.length, name).toBeLessThanOrEqual(128);
    expect(256 * blocks, name).toBeLessThan(2 ** 31);
    expect(blocks, name).toBeGreaterThan(0);
  }
});
