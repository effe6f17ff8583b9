// The unit of a file's scores. No format states it, so a file that we write in another unit has a note beside it.
import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { readDocument, writeAtomic } from '@ign-train/base/internal';
import { type DataSetKind, Evidence } from '@ign-train/core/internal';
import type { Format } from '../formats/formats.js';
import type { ChessBlock } from './columns.js';
import { chessWitness } from './witness.js';

export type Unit = Pick<DataSetKind, 'scoreUnit' | 'printedUnit' | 'phaseUnits'>;

export const CENTIPAWNS = 100;
export const STOCKFISH_PAWN = 208;
export const UNIT_NOTE = '.unit.json';

/** For a pawn of material in the middle game, Igel's centipawns give about 110, and Stockfish's own data 185 to 270. */
const SURELY_CENTIPAWNS = 140;
const LIKELY_STOCKFISH = 160;
const SURELY_STOCKFISH = 190;
const BEYOND_STOCKFISH = 320;

/**
 * Stockfish's formats usually hold either of two units, and the board tells which. Undefined where it shows a larger
 * one, as later Stockfishes have. The unit of `earlier` files settles a close call.
 */
export function usualUnit(format: Format, block: ChessBlock, earlier?: number): number | undefined {
  if (!format.isStockfish) return CENTIPAWNS;
  const evidence = new Evidence();
  evidence.add(chessWitness, block, { start: 0, end: block.rows }, CENTIPAWNS);
  const ratio = evidence.ratio();
  if (!ratio?.isSure && !ratio?.isTight) return earlier ?? CENTIPAWNS;
  if (ratio.median > BEYOND_STOCKFISH) return undefined;
  const least =
    earlier === undefined ? LIKELY_STOCKFISH : earlier === CENTIPAWNS ? SURELY_STOCKFISH : SURELY_CENTIPAWNS;
  return ratio.median >= least ? STOCKFISH_PAWN : CENTIPAWNS;
}

const size = { type: 'number', exclusiveMinimum: 0 };
const noteSchema = {
  type: 'object',
  required: ['scoreUnit'],
  properties: { scoreUnit: size, printedUnit: size, phaseUnits: { type: 'array', items: size } },
};

const unitOf = ({ scoreUnit, printedUnit, phaseUnits }: Unit): Unit => ({ scoreUnit, printedUnit, phaseUnits });

export async function notedUnit(path: string): Promise<Unit | undefined> {
  if (!existsSync(path + UNIT_NOTE)) return undefined;
  return unitOf(await readDocument<Unit>(path + UNIT_NOTE, noteSchema));
}

/** Without a unit, an older note goes. */
export function noteUnit(path: string, unit?: Unit): Promise<void> {
  if (!unit) return rm(path + UNIT_NOTE, { force: true });
  return writeAtomic(path + UNIT_NOTE, `${JSON.stringify(unitOf(unit))}\n`);
}
