// The whole step for one net and one batch size: its memory, its stages, and their source.
import type { NnuePlan } from '../../nnue/plan.js';
import { accumulateStage } from './accumulate.js';
import { ADAM_FUNCTIONS } from './adam.js';
import { ARITHMETIC } from './arithmetic.js';
import { BOARD_FUNCTIONS, decodeStage } from './decode.js';
import { firstGradientsStage, firstSumsStage, firstWeightSumsStage, SQUARE_FUNCTIONS } from './first-layer.js';
import { headStage } from './head.js';
import { laterWeightSumsStage } from './later-layers.js';
import { learnRestStages, lookaheadStages } from './learn-rest.js';
import { learnRowsStage, sumSegmentsStage } from './learn-rows.js';
import { lossFunctions } from './loss.js';
import { Net } from './net.js';
import { roundStage } from './round.js';
import { listViewsStage, planRowsStage } from './row-lists.js';
import { definesOf } from './sizes.js';
import { sortStages } from './sort.js';
import type { Job, Stage } from './stage.js';
import { unitFunctions, unitsOf } from './units.js';

export interface KernelSource {
  name: string;
  label: string;
  blocks: number;
  /** Its parameters. */
  buffers: string[];
  text: string;
}

export interface StepSource {
  net: Net;
  stages: (Omit<Stage, 'variants'> & { variants: KernelSource[] })[];
  /** The program of these kernels, less the dialect's prelude. */
  programOf(kernels: KernelSource[], isForGpu: boolean): string;
}

function kernelOf(
  { memory }: Net,
  name: string,
  label: string,
  { blocks, body, residentBlocks = 4 }: Job,
): KernelSource {
  const words = new Set(body.match(/\w+/g));
  const buffers = [...memory.buffers].filter(([buffer]) => words.has(buffer));
  // `restrict` would let the compiler move a load across the barrier that waits for another thread's store.
  const qualifier = words.has('GLOBAL_BARRIER') ? '' : ' RESTRICT';
  const parameters = buffers.map(([buffer, { type }]) => `GLOBAL ${type}*${qualifier} ${buffer}`);
  const text = `
KERNEL(${residentBlocks}) ${name}(${parameters.join(', ')}) {
  const int thread = THREAD, block = BLOCK, id = block * THREADS + thread;
  ${body}
}`;
  return { name, label, blocks, buffers: buffers.map(([buffer]) => buffer), text };
}

/**
 * `UNROLL` keeps a thread's arrays in registers, and `UNROLL_BY` lets a loop's loads overlap. On a CPU the second only
 * doubles the time to compile. They are no macros, as not every compiler takes a pragma from one.
 */
function withPragmas(source: string, isForGpu: boolean): string {
  return source
    .replaceAll('UNROLL ', '\n#pragma unroll\n')
    .replace(/UNROLL_BY\((\d+)\)/g, isForGpu ? '\n#pragma unroll $1\n' : '');
}

export function stepSource(plan: NnuePlan, capacity: number): StepSource {
  const net = new Net(plan, capacity);
  const stages = [
    ...sortStages(net),
    decodeStage(net),
    planRowsStage(net),
    roundStage(net),
    accumulateStage(net),
    firstSumsStage(net),
    headStage(net),
    laterWeightSumsStage(net),
    firstWeightSumsStage(net),
    listViewsStage(net),
    firstGradientsStage(net),
    sumSegmentsStage(net),
    learnRowsStage(net),
    ...learnRestStages(net),
    ...lookaheadStages(net),
  ];
  const functions = [
    definesOf(net.sizes),
    ARITHMETIC,
    BOARD_FUNCTIONS,
    SQUARE_FUNCTIONS,
    ADAM_FUNCTIONS,
    unitFunctions(unitsOf(plan)),
    lossFunctions(plan),
  ];
  return {
    net,
    stages: stages.map(({ name, phase, variants }) => ({
      name,
      phase,
      variants: Object.entries(variants).map(([label, job], i) => kernelOf(net, `${name}${i || ''}`, label, job)),
    })),
    programOf: (kernels, isForGpu) =>
      withPragmas([...functions, ...kernels.map(({ text }) => text)].join('\n'), isForGpu),
  };
}
