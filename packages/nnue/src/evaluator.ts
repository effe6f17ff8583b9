// Evaluation by a net. The search does not tell it of moves. Instead each view keeps an accumulator for every king
// bucket, with the pieces that it stands for, and changes only the rows by which the next position differs. So nodes
// that are never evaluated cost nothing, and a king that returns to a bucket needs no refresh.
import { dropLowest, lowestBit, pieceCount, type Board, type Evaluator } from '@ign-train/chess/portable';
import type { Accumulator } from './inference.js';
import type { NnueNet } from './net.js';

export abstract class NetEvaluator implements Evaluator {
  private readonly scale: number;

  constructor(net: NnueNet) {
    this.scale = net.architecture.valueScale;
  }

  /** The net's output, the same as from a full refresh. */
  abstract raw(board: Board): number;

  /** The PSQT's part of the last `raw`. */
  abstract get psqt(): number;

  /** The net's value is taken as centipawns. */
  evaluate(board: Board): number {
    return (this.raw(board) * this.scale) | 0;
  }
}

interface Slot extends Accumulator {
  /** The bitboards that the sums stand for: low halves, then high halves. */
  pieces: Int32Array;
}

export class TypeScriptEvaluator extends NetEvaluator {
  /** By 64 * colour + king square. Squares with the same bucket and orientation share one. */
  private readonly slots: Slot[] = [];

  constructor(private readonly net: NnueNet) {
    super(net);
    const { kingBuckets, kingMasks } = net.architecture.features;
    for (let view = 0; view < 128; view++) {
      const twin = this.slots.find(
        (_, other) =>
          other >> 6 === view >> 6 && kingBuckets[other] === kingBuckets[view] && kingMasks[other] === kingMasks[view],
      );
      this.slots.push(
        twin ?? { ...net.createAccumulator(), values: net.weights.bias.slice(), pieces: new Int32Array(32) },
      );
    }
  }

  raw(board: Board): number {
    // Threats change with nearly every move, and this slow path does not follow them.
    if (this.net.architecture.relations.length) return this.net.evaluateBoard(board);
    return this.net.forward(this.update(board, board.side), this.update(board, board.side ^ 1), pieceCount(board));
  }

  get psqt(): number {
    return this.net.psqt;
  }

  private update(board: Board, colour: number): Slot {
    const { planes, kingBuckets, kingMasks, blockRows, unusedRows } = this.net.architecture.features;
    const view = 64 * colour + board.king(colour);
    const slot = this.slots[view];
    for (let word = 0; word < 32; word++) {
      const piece = word & 15;
      const plane = planes[16 * colour + piece];
      if (plane < 0) continue;
      const now = (word < 16 ? board.lo : board.hi)[piece];
      for (let changed = now ^ slot.pieces[word]; changed !== 0; changed = dropLowest(changed)) {
        const bit = lowestBit(changed);
        const row =
          kingBuckets[view] * blockRows + unusedRows + 64 * plane + ((32 * (word >> 4) + bit) ^ kingMasks[view]);
        this.addRow(slot, row, 2 * ((now >>> bit) & 1) - 1);
      }
      slot.pieces[word] = now;
    }
    return slot;
  }

  private addRow({ values, psqt }: Slot, row: number, sign: number): void {
    const { rows, psqt: psqtRows } = this.net.weights;
    for (let i = 0, at = row * values.length; i < values.length; i++) values[i] += Math.imul(sign, rows[at + i]);
    for (let i = 0, at = row * psqt.length; i < psqt.length; i++) psqt[i] += Math.imul(sign, psqtRows[at + i]);
  }
}
