// The gradients at the accumulators, between the kernel that makes them and those that sum them up for each row. They
// are packed octets of 16 bits, or of bytes on a scale for each column, as the twin's `ByteGradients` rounds them.
import { eachEntry } from './arithmetic.js';
import { pointerTo } from './memory.js';
import type { Net } from './net.js';
import { threads, type Job } from './stage.js';

/** C for a thread that writes one `octet` of a few views. */
export interface GradientWriter {
  begin: string;
  /** Stores the eight of `passed` for `view`. */
  store: string;
  end: string;
}

/** The low half of each word is raised by 32768, so that a sum of whole words holds the sum of those halves. */
const HALVES: GradientWriter = {
  begin: '',
  store: `
    UNROLL for (int k = 0; k < 4; k++) passed[k] += 32768;
    viewGradients[view * OCTETS + octet] = packOctet(passed);`,
  end: '',
};

/** Few gradients pass what their column's size decays to, and only those need the atomic. */
const BYTES: GradientWriter = {
  begin: `
    const int shifts = octetShifts[octet];
    int largest[8] = {0, 0, 0, 0, 0, 0, 0, 0};`,
  store: `
    const int dither = 157 * placedPositions[view / 2] & 255;
    UNROLL for (int k = 0; k < 8; k++) {
      const int shift = shifts >> 4 * k & 15;
      largest[k] = max(largest[k], max(passed[k], -passed[k]));
      passed[k] = bounded((passed[k] + (dither >> (8 - shift))) >> shift, -127, 127);
    }
    viewGradients[view * OCTETS + octet] = packByteOctet(passed);`,
  end: `
    UNROLL for (int k = 0; k < 8; k++)
      if (largest[k] > decayedSizes[sumAt(0, octet, k)]) RAISE_ATOMICALLY(nextSizes + sumAt(0, octet, k), largest[k]);`,
};

export function gradientWriter({ memory, sizes, gradientSizes }: Net): GradientWriter {
  memory.array('viewGradients', gradientSizes ? 'int2' : 'int4', 2 * sizes.places * sizes.octets);
  return gradientSizes ? BYTES : HALVES;
}

/** C that sums the gradients of the views of `list`, at most a segment, into the eight ints of `whole`. */
export function gatherGradients({ gradientSizes }: Net): string {
  const eachView = (add: string): string =>
    eachEntry('rowLists + list.y', 'list.z', `${add}(partial, viewGradients[entry * OCTETS + octet]);`);
  if (gradientSizes)
    return `{
      const int shifts = octetShifts[octet];
      uint partial[4] = {0, 0, 0, 0};
      ${eachView('addByteOctet')}
      finishByteSums(whole, partial, list.z);
      UNROLL for (int k = 0; k < 8; k++) whole[k] *= 1 << (shifts >> 4 * k & 15);
    }`;
  return `{
    uint partial[8] = {0, 0, 0, 0, 0, 0, 0, 0};
    ${eachView('addOctet')}
    UNROLL for (int k = 0; k < 4; k++) {
      whole[k] = (int)(partial[k] - (partial[k + 4] << 16) - 32768u * list.z);
      whole[k + 4] = (int)partial[k + 4];
    }
  }`;
}

/** Before the gradients are made: each column's shift, and what its size becomes unless a gradient is larger. */
export function chooseShifts({ memory, sizes, gradientSizes }: Net): Job | undefined {
  if (!gradientSizes) return undefined;
  memory.array('octetShifts', 'int', sizes.octets);
  memory.array('decayedSizes', 'int', sizes.width);
  memory.array('nextSizes', 'int', sizes.width);
  const body = `
    float sizes[8];
    loadOctet(sizes, ${pointerTo(gradientSizes)} + octetAt(0, id));
    int shifts = 0;
    UNROLL for (int k = 0; k < 8; k++) {
      const int size = (int)sizes[k];
      int shift = 0;
      while (shift < 8 && 127 << shift < size) shift++;
      shifts |= (int)((uint)shift << 4 * k);
      decayedSizes[sumAt(0, id, k)] = nextSizes[sumAt(0, id, k)] = size - (size >> 4);
    }
    octetShifts[id] = shifts;`;
  return threads(sizes.octets, body);
}

export function keepSizes({ sizes, gradientSizes }: Net): Job | undefined {
  if (!gradientSizes) return undefined;
  const body = `
    float sizes[8];
    UNROLL for (int k = 0; k < 8; k++) sizes[k] = (float)nextSizes[sumAt(0, id, k)];
    storeOctetOnce(${pointerTo(gradientSizes)} + octetAt(0, id), sizes);`;
  return threads(sizes.octets, body);
}
