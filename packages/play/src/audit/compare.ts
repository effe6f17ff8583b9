import type { Block } from '@ign-train/core';
import { splitMoves, type GameRecord } from '../record.js';

/** How a stored row differs from the one that the replay gave, if it does. */
export function rowDifference(stored: Block, row: number, replayed: Block, other: number): string | undefined {
  for (const [name, was] of Object.entries(stored.columns)) {
    const [now, width] = [replayed.columns[name], was.length / stored.rows];
    if (width === 1) {
      if (was[row] !== now[other]) return `has the ${name} ${was[row]}, but the replay gives ${now[other]}`;
    } else if (was.subarray(row * width, (row + 1) * width).some((value, i) => value !== now?.[other * width + i])) {
      return `has ${name === 'board' ? 'another board' : 'other visit counts'} than the replay`;
    }
  }
  return undefined;
}

export function recordDifference(stored: GameRecord, replayed: GameRecord): string | undefined {
  const [was, now] = [stored, replayed].map(({ moves, scores }) =>
    splitMoves(moves).map(
      (move, turn) => `${move} with ${scores[turn] === null ? 'no score' : `the score ${scores[turn]}`}`,
    ),
  );
  for (let turn = 0; turn < Math.max(was.length, now.length); turn++) {
    if (was[turn] === now[turn]) continue;
    return `ply ${turn + 1} after the opening is stored as ${was[turn] ?? 'the end'}, but the replay gives ${now[turn] ?? 'the end'}`;
  }
  return stored.result === replayed.result
    ? undefined
    : `the result is stored as ${stored.result}, but the replay ends ${replayed.result}`;
}

/** The stored rows must be among the replay's, in its order. Some may be absent: repeats, and those after the cut. */
export function rowsDifference(stored: Block[], replayed: Block): string | undefined {
  let next = 0;
  for (const block of stored) {
    for (let row = 0; row < block.rows; row++) {
      const ply = block.columns.ply[row];
      const other = replayed.columns.ply.indexOf(ply, next);
      const difference =
        other < 0 ? 'is not one that the replay gives there' : rowDifference(block, row, replayed, other);
      if (difference) return `the stored position at ply ${ply} ${difference}`;
      next = other + 1;
    }
  }
  return undefined;
}
