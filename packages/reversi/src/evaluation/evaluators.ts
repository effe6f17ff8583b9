import type { PatternNet } from './pattern-net.js';
import { BIAS_SLOT, PATTERNS, patterns, SCALE, SLOTS, slotTable } from './patterns.js';
import { countBits, highHalf, legalMoves, lowestBit } from '../board/bitboards.js';
import type { Board } from '../board/board.js';

/** Follows a search from its root and values the leaves. */
export interface Evaluator {
  reset(board: Board): void;
  /** `side` plays `square` and turns the given discs. A `direction` of -1 takes that back. */
  update(side: number, square: number, flipsLow: number, flipsHigh: number, direction: number): void;
  /** In 1/128 disc for `side`, whose discs are the first two halves. */
  value(side: number, ply: number, moverLow: number, moverHigh: number, otherLow: number, otherHigh: number): number;
}

/** For the first generation, which has no net: mobility and corners. */
export class MobilityEvaluator implements Evaluator {
  reset(): void {}

  update(): void {}

  value(_side: number, _ply: number, ml: number, mh: number, ol: number, oh: number): number {
    const moves = countBits(legalMoves(ml, mh, ol, oh), highHalf[0]);
    const replies = countBits(legalMoves(ol, oh, ml, mh), highHalf[0]);
    return (
      SCALE *
      (2 * (moves - replies) +
        cornerWorth(ml, mh, ~(ml | ol), ~(mh | oh)) -
        cornerWorth(ol, oh, ~(ml | ol), ~(mh | oh)))
    );
  }
}

/** Corners count for a side, and a disc diagonally beside an empty corner against it. */
function cornerWorth(low: number, high: number, emptyLow: number, emptyHigh: number): number {
  const riskyLow = ((emptyLow & 1) << 9) | ((emptyLow & 0x80) << 7);
  const riskyHigh = ((emptyHigh & 0x01000000) >>> 7) | ((emptyHigh & 0x80000000) >>> 9);
  return 10 * countBits(low & 0x81, high & 0x81000000) - 6 * countBits(low & riskyLow, high & riskyHigh);
}

/** No square lies in more patterns than this. The others are padded with a digit worth 0, so loops have one length. */
const PER_SQUARE = 7;
const patternsAt = new Uint8Array(64 * PER_SQUARE);
const worthsAt = new Int32Array(64 * PER_SQUARE);
patterns.forEach(({ squares }, pattern) =>
  squares.forEach((square, digit) => {
    const at = worthsAt.indexOf(0, square * PER_SQUARE);
    patternsAt[at] = pattern;
    worthsAt[at] = 3 ** (squares.length - 1 - digit);
  }),
);
export const firstCodes = Int32Array.from(patterns, ({ shape }) => shape.firstCode);

/** An `eval.dat` with its pattern codes kept up to date move by move. Values equal `PatternNet.raw`. */
export class PatternEvaluator implements Evaluator {
  /** Each word holds a code twice, from Black's view and above it from White's, so one addition updates both. */
  private readonly packedCodes = new Int32Array(PATTERNS);
  private readonly codes = new Uint16Array(this.packedCodes.buffer);
  /** By ply, a weight for each code and then the bias; unpacked on first use. */
  private readonly blocks: Int16Array[] = [];

  constructor(private readonly net: PatternNet) {}

  reset(board: Board): void {
    patterns.forEach(({ shape }, pattern) => (this.packedCodes[pattern] = (shape.codes - 1) * 0x10001));
    for (let square = 0; square < 64; square++) {
      const digit = board.digit(square);
      if (digit !== 2) this.update(board.side ^ digit, square, 0, 0, 1);
    }
  }

  update(side: number, square: number, flipsLow: number, flipsHigh: number, direction: number): void {
    // In its owner's view a digit goes to 0, from 2 when placed and from 1 when turned; in the other view it goes to 1.
    this.add(square, direction * (side ? -0x20001 : -0x10002));
    const turn = direction * (side ? -0xffff : 0xffff);
    for (; flipsLow; flipsLow &= flipsLow - 1) this.add(lowestBit(flipsLow), turn);
    for (; flipsHigh; flipsHigh &= flipsHigh - 1) this.add(32 + lowestBit(flipsHigh), turn);
  }

  value(side: number, ply: number): number {
    return this.linear(side, ply) + this.net.pairs(this.codes, side, 2);
  }

  linear(side: number, ply: number): number {
    const { codes } = this;
    const block = (this.blocks[ply] ??= this.unpack(ply));
    let linear = block[block.length - 1];
    for (let pattern = 0; pattern < PATTERNS; pattern++)
      linear += block[firstCodes[pattern] + codes[2 * pattern + side]];
    return linear;
  }

  private add(square: number, change: number): void {
    const { packedCodes } = this;
    for (let at = square * PER_SQUARE, end = at + PER_SQUARE; at < end; at++) {
      packedCodes[patternsAt[at]] += Math.imul(worthsAt[at], change);
    }
  }

  private unpack(ply: number): Int16Array {
    const weights = this.net.weights.subarray(ply * SLOTS);
    const slots = slotTable();
    const block = new Int16Array(slots.length + 1);
    for (let code = 0; code < slots.length; code++) block[code] = weights[slots[code]];
    block[slots.length] = weights[BIAS_SLOT];
    return block;
  }
}
