import type { Block } from '@ign-train/core/internal';
import { splitMoves, type GameRecord } from '../record.js';

export interface Difference {
  /** The number of the game, or of the batch in rescored data. */
  game?: number;
  message: string;
}

/** How a stored row differs from the one that the replay gave, if it does. */
export function rowDifference(stored: Block, row: number, replayed: Block, other: number): string | undefined {
  for (const [name, was] of Object.entries(stored.columns)) {
    const now = replayed.columns[name];
    const width = was.length / stored.rows;
    if (width === 1) {
      if (was[row] !== now[other]) return `has the ${name} ${was[row]}, but the replay gives ${now[other]}`;
    } else if (was.subarray(row * width, (row + 1) * width).some((value, i) => value !== now?.[other * width + i])) {
      return `has ${name === 'board' ? 'another board' : 'other visit counts'} than the replay`;
    }
  }
  return undefined;
}

export function recordDifference(stored: GameRecord, replayed: GameRecord): string | undefined {
  if (stored.attempt !== replayed.attempt)
    return `it is stored with opening ${stored.attempt + 1} of its draw, but the replay takes opening ${replayed.attempt + 1}`;
  const [was, now] = [stored, replayed].map(({ moves, scores }) =>
    splitMoves(moves).map(
      (move, turn) => `${move} with ${scores[turn] === null ? 'no score' : `the score ${scores[turn]}`}`,
    ),
  );
  for (let turn = 0; turn < Math.max(was.length, now.length); turn++) {
    if (was[turn] === now[turn]) continue;
    return `ply ${turn + 1} after the opening is stored as ${was[turn] ?? 'the end'}, but the replay gives ${now[turn] ?? 'the end'}`;
  }
  if (String(stored.visits) !== String(replayed.visits)) return 'it has other visit counts than the replay';
  return stored.result === replayed.result
    ? undefined
    : `the result is stored as ${stored.result}, but the replay ends ${replayed.result}`;
}

/** Finds the stored rows among those of their game, in order. Gives where each stands, or else how one differs. */
export function matchRows(stored: Block[], expected: Block): number[] | string {
  const places: number[] = [];
  for (const block of stored) {
    for (let row = 0; row < block.rows; row++) {
      const ply = block.columns.ply[row];
      const other = expected.columns.ply.indexOf(ply, (places.at(-1) ?? -1) + 1);
      const difference =
        other < 0 ? 'is not one that the game gives there' : rowDifference(block, row, expected, other);
      if (difference) return `the stored position at ply ${ply} ${difference}`;
      places.push(other);
    }
  }
  return places;
}
