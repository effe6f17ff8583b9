// The three kernels that walk lists of rows or views move most of a step's bytes. They take the columns a tile at a time,
// so that what they read again and again stays in the cache. Which width does that best depends on the card.
import { BLOCK_THREADS } from '../hosts/host.js';
import type { Sizes } from './sizes.js';
import { ceilDivide, variantsOf, type Job, type Stage } from './stage.js';

/** In octets. Eight of them fill a cache line. */
const TILE_WIDTHS = [16, 32, 8];

export function tileVariants({ octets }: Sizes, jobFor: (tileOctets: number) => Job): Stage['variants'] {
  const widths = TILE_WIDTHS.filter((width) => width < 2 * octets);
  return variantsOf('octets', widths.length ? widths : [octets], jobFor);
}

/** Runs `body` for each `octet` of each `item` below `count`, with blocks for `atOnce` items in each tile. */
export function overTiles({ octets }: Sizes, tileOctets: number, count: string, atOnce: number, body: string): Job {
  const blockItems = BLOCK_THREADS / tileOctets;
  const tileBlocks = ceilDivide(atOnce, blockItems);
  return {
    blocks: ceilDivide(octets, tileOctets) * tileBlocks,
    body: `
      const int octet = block / ${tileBlocks} * ${tileOctets} + thread % ${tileOctets};
      if (octet >= OCTETS) return;
      const int firstItem = block % ${tileBlocks} * ${blockItems} + thread / ${tileOctets};
      for (int item = firstItem, end = ${count}; item < end; item += ${tileBlocks * blockItems}) {${body}
      }`,
  };
}
