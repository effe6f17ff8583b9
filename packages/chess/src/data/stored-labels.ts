// The labels of a data set, which an earlier release may have stored without the gate.
import { LabelGate, type LabelSource } from '@ign-train/core/internal';
import type { ChessBlock } from './columns.js';
import { hidePlaceholders, placeholdersIn } from './placeholders.js';
import { chessWitness } from './witness.js';

export async function* withoutPlaceholders(blocks: AsyncIterable<ChessBlock>): AsyncGenerator<ChessBlock> {
  let kinds = 0;
  for await (const block of blocks) {
    kinds = placeholdersIn(block, kinds);
    hidePlaceholders(block, kinds);
    yield block;
  }
}

/** Passes the blocks on, and tells `onDoubt` what the board has against them. */
export async function* doubted(
  blocks: AsyncIterable<ChessBlock>,
  unit: number,
  onDoubt: (message: string) => void,
): AsyncGenerator<ChessBlock> {
  const side = { isMovers: true, basis: 'flag' } as const;
  const source: LabelSource = { name: 'the labels', scores: side, results: side };
  const gate = new LabelGate(chessWitness, { unit, unitBasis: 'flag', onWarning: onDoubt });
  let hasPlaceholders = false;
  for await (const block of blocks) {
    gate.add(source, block);
    hasPlaceholders ||= placeholdersIn(block) !== 0;
    yield block;
  }
  gate.check();
  if (hasPlaceholders) onDoubt('0 stands for a missing score; import the files again, which makes it none');
}
