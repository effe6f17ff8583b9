// An engine's scores pass the same gate as a file's: in its trial, and again in all that it labels.
import type { TaskOptions } from '@ign-train/base/internal';
import { type Block, LabelGate, type LabelSource } from '@ign-train/core/internal';
import type { Source } from '@ign-train/provenance';
import type { Game } from '../game.js';

/** Rows are many and their scores may be poor, so more must speak against them than against the trial's few. */
const MARGIN_FOR_ROWS = 12;

export interface EngineGateOptions extends TaskOptions {
  /** Take the scores as the mover's, whatever the board says. */
  moverScores?: boolean;
  scoreUnit?: number;
  /** Its net's units were measured or are printed as they are, so a pawn may be worth anything. */
  isInNetUnits?: boolean;
}

/** `add` may refuse at once, and `check` judges all so far. */
export interface EngineGate {
  add(rows: Block): void;
  check(): void;
}

type Identity = Pick<Source, 'engine' | 'teacher'>;

function openGate(
  { records }: Game,
  { engine, teacher }: Identity,
  { moverScores, scoreUnit, isInNetUnits, onWarning }: EngineGateOptions,
  margin?: number,
): EngineGate {
  const source: LabelSource = {
    name: engine?.name ?? 'the engine',
    scores: { isMovers: true, basis: moverScores ? 'flag' : 'convention' },
    advice: "its protocol asks for the mover's, so mend the engine, or overrule the board with --mover-scores",
  };
  // A young net may have any scale and any sign, but it treats both players alike.
  const hasNet = teacher !== undefined;
  const gate = new LabelGate(records.witness(), {
    unit: records.kind().scoreUnit,
    unitBasis: hasNet || isInNetUnits || scoreUnit !== undefined || !records.scoredRow ? 'none' : 'convention',
    scrutiny: hasNet ? 'symmetry' : 'material',
    margin,
    onWarning,
  });
  return { add: (rows) => gate.add(source, rows), check: () => gate.check() };
}

export const engineGate = (game: Game, identity: Identity, options: EngineGateOptions): EngineGate =>
  openGate(game, identity, options, MARGIN_FOR_ROWS);

/** Refuses an engine whose `scores` for the game's lopsided positions are from the wrong side, or in another unit. */
export function requireSoundScores(
  game: Game,
  identity: Identity,
  scores: (number | null)[],
  options: EngineGateOptions,
): void {
  const gate = openGate(game, identity, options);
  for (const [at, score] of scores.entries())
    if (score !== null && game.records.scoredRow)
      gate.add(game.records.scoredRow(game.trialPositions.lopsided[at], score));
  gate.check();
}
