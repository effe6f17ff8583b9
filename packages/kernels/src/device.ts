// Where a step runs. A `Backend` is the instruction set that the CPU then uses. Nothing of `gpu/` loads until it is asked for.
import { IgnError } from '@ign-train/base';
import { didYouMean } from '@ign-train/base/internal';
import type { CardChoice, GpuListing } from './gpu/cards.js';
import type { GpuKernel } from './gpu/kernel.js';
import type { NnueProgram } from './nnue/program.js';

const DEVICES = ['cpu', 'opencl', 'cuda'];

type Gpus = typeof import('./gpu/cards.js');
let loaded: Gpus | undefined;

async function loadGpus(): Promise<Gpus> {
  try {
    return (loaded ??= await import('./gpu/cards.js'));
  } catch (error) {
    const cause = (error as Error).message.split('\n')[0];
    throw new IgnError('NO_DEVICE', `the package koffi, which calls a GPU's driver, did not load (${cause})`);
  }
}

/** Reads `cpu`, `opencl` or `cuda`, the last two perhaps with a card's number, as in `cuda:1`. The CPU gives no choice. */
export function parseDevice(text = 'cpu'): CardChoice | undefined {
  if (text === 'cpu') return undefined;
  const [, api, number] = /^(opencl|cuda)(?::(\d+))?$/.exec(text) ?? [];
  if (api) return { api: api as CardChoice['api'], number: number === undefined ? undefined : Number(number) };
  const hint = didYouMean(text, DEVICES) || "; choose cpu, opencl or cuda, with a card's number as in cuda:1";
  throw new IgnError('BAD_ARGUMENT', `--device: "${text}" is no device${hint}`);
}

/** Loads the driver, and throws unless the card is there and can train. */
export async function prepareDevice(device?: string): Promise<void> {
  const choice = parseDevice(device);
  if (choice) (await loadGpus()).pickCard(choice);
}

export async function listGpus(): Promise<GpuListing> {
  return (await loadGpus()).listCards();
}

/** Gives nothing for the CPU. `prepareDevice` must come first. */
export function createKernelOn(
  device: string | undefined,
  program: NnueProgram,
  capacity: number,
  onWarning?: (message: string) => void,
): GpuKernel | undefined {
  const choice = parseDevice(device);
  if (!choice) return undefined;
  if (!loaded) throw new Error(`the device ${device} was not prepared`);
  return loaded.createGpuKernel(choice, program, capacity, { onWarning });
}
