// Lists the cards of both APIs, and picks one.
import { IgnError } from '@ign-train/base';
import { planProgram } from '../nnue/plan.js';
import type { NnueProgram } from '../nnue/program.js';
import { cudaCards } from './hosts/cuda-cards.js';
import { DriverError, type Card, type CardFacts, type GpuApi } from './hosts/host.js';
import { openClCards } from './hosts/opencl-cards.js';
import { GpuKernel, type NamedCard, type VariantChoice } from './kernel.js';

const FINDERS: Record<GpuApi, () => Card[]> = { cuda: cudaCards, opencl: openClCards };

export interface CardChoice {
  api: GpuApi;
  /** Without it, the first GPU that can train. */
  number?: number;
}

export interface GpuListing {
  /** `device` is what `--device` takes. */
  cards: (CardFacts & { device: string })[];
  /** The APIs that have no card here, and why. */
  missing: { device: GpuApi; cause: string }[];
}

function cardsOf(api: GpuApi): NamedCard[] | DriverError {
  try {
    return FINDERS[api]().map((card, number) => ({ ...card, api, device: `${api}:${number}` }));
  } catch (error) {
    if (error instanceof DriverError) return error;
    throw error;
  }
}

export function listCards(): GpuListing {
  const listing: GpuListing = { cards: [], missing: [] };
  for (const api of Object.keys(FINDERS) as GpuApi[]) {
    const found = cardsOf(api);
    if (found instanceof DriverError) listing.missing.push({ device: api, cause: found.message });
    else
      for (const { device, name, driver, memoryBytes, isGpu, fault } of found)
        listing.cards.push({ device, name, driver, memoryBytes, isGpu, ...(fault && { fault }) });
  }
  return listing;
}

export function pickCard({ api, number }: CardChoice): NamedCard {
  const cards = cardsOf(api);
  if (cards instanceof DriverError) throw new IgnError('NO_DEVICE', `--device ${api}: ${cards.message}`);
  // A GPU that cannot train is named as such, and never passed over for the CPU.
  const card = number === undefined ? (cards.find(({ isGpu, fault }) => isGpu && !fault) ?? cards[0]) : cards[number];
  if (!card) {
    const known = cards.map(({ device, name }) => `${device} (${name})`).join(', ');
    throw new IgnError('NO_DEVICE', `--device ${api}:${number}: there is no such card; choose from ${known}`);
  }
  if (card.fault) throw new IgnError('NO_DEVICE', `${card.device} (${card.name}) cannot train: ${card.fault}`);
  return card;
}

export interface GpuOptions {
  /** The default is a race, but not on a CPU, where compiling the variants would cost more than it gains. */
  variants?: VariantChoice;
  onWarning?: (message: string) => void;
}

export function createGpuKernel(
  choice: CardChoice,
  program: NnueProgram,
  capacity: number,
  { variants, onWarning }: GpuOptions = {},
): GpuKernel {
  const card = pickCard(choice);
  if (!card.isGpu)
    onWarning?.(`${card.device} (${card.name}) is the CPU and no GPU; --device cpu is much faster there`);
  return new GpuKernel(card, planProgram(program), capacity, variants ?? (card.isGpu ? 'race' : 0));
}
