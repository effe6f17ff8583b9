// Takes the labels of one file through the gate.
import { IgnError } from '@ign-train/base';
import { LabelGate, type Findings, type LabelSource, type ReadOptions } from '@ign-train/core/internal';
import type { Format } from '../formats/formats.js';
import type { Asked, ScoredGame } from '../formats/format.js';
import { commentExpression } from '../formats/pgn-comments.js';
import type { View } from '../formats/sides.js';
import { parseColumns } from '../formats/table-columns.js';
import { turnBlacksLabels, type ChessBlock, type Turned } from './columns.js';
import type { Part } from './parts.js';
import { EVERY_ROW, hidePlaceholders, placeholdersIn } from './placeholders.js';
import { CENTIPAWNS, STOCKFISH_PAWN, usualUnit, type Unit } from './unit.js';
import { chessWitness } from './witness.js';

/** What was done to a block after it was decoded. */
export interface Corrections {
  turned: Turned;
  /** The rows whose zeros became no score. */
  placeholders: number;
}

export function askedIn(options: ReadOptions): Asked {
  const { whiteEngines, columns, comments, scoreUnit } = options;
  const view = (labels: string, white?: boolean, mover?: boolean): View | undefined => {
    if (white && mover) throw new IgnError('BAD_ARGUMENT', `give --white-${labels} or --mover-${labels}, not both`);
    return white ? 'white' : mover ? 'mover' : undefined;
  };
  if (columns !== undefined) parseColumns(columns);
  if (comments !== undefined && comments !== 'none') commentExpression(comments);
  const scores = view('scores', options.whiteScores, options.moverScores);
  const results = view('results', options.whiteResults, options.moverResults);
  return { scores, results, whiteEngines, columns, comments, scoreUnit };
}

export class FileLabels {
  private gate?: LabelGate<ChessBlock>;
  private placeholders = 0;

  constructor(
    private readonly findings: Findings,
    private readonly options: ReadOptions,
    private readonly asked: Asked,
    /** As an option or a note gives it, or else as the first rows show it. */
    public unit: Unit | undefined,
    /** That of the files before this one. */
    private readonly earlier?: Unit,
  ) {}

  /** Makes the labels the mover's, and placeholders no labels. `name` is that of the file, or its place in an archive. */
  add(name: string, format: Format, { block, sides, scoredGames }: Part): Corrections {
    const { asked } = this;
    const { view } = format;
    const differs = (given?: View): boolean => Boolean(given && view && given !== view);
    const turned = { scores: differs(asked.scores), results: differs(asked.results) };
    turnBlacksLabels(block, turned);
    this.hidePlaceholders(format, block);

    const gate = (this.gate ??= this.openGate(format, block));
    const sideOf = (given?: View): LabelSource['scores'] => ({
      isMovers: (given ?? view ?? 'mover') === 'mover',
      basis: given ? 'flag' : 'convention',
    });
    if (format.name === 'pgn') for (const game of scoredGames) this.addGame(name, block, game);
    else gate.add({ name, scores: sideOf(asked.scores), results: sideOf(asked.results), ...sides }, block);
    return { turned, placeholders: this.placeholders };
  }

  finish(): void {
    this.gate?.check();
  }

  private addGame(file: string, block: ChessBlock, { start, end, names, sides }: ScoredGame): void {
    if (!names[0] || !names[1]) return this.gate!.add({ name: file, scores: sides[1] }, block, { start, end });
    for (const [player, engine] of names.entries()) {
      const flags = `--white-engine "${engine}" reads this engine's so, --white-scores all, and --mover-scores overrules the board`;
      const advice = sides[player].isMovers ? flags : undefined;
      this.gate!.add({ name: `${file}: ${engine}`, scores: sides[player], advice }, block, { start, end, player });
    }
  }

  private hidePlaceholders(format: Format, block: ChessBlock): void {
    const { zeros } = this.options;
    if (zeros) this.placeholders = zeros === 'missing' ? EVERY_ROW : 0;
    else this.placeholders = format.name === 'pgn' ? 0 : placeholdersIn(block, this.placeholders);
    const hidden = hidePlaceholders(block, this.placeholders);
    const message = 'read 0 as a missing score in {position}, as the board shows (--zeros scores keeps them)';
    if (hidden > 0 && !zeros) this.findings.tally(message, undefined, hidden);
  }

  private openGate(format: Format, block: ChessBlock): LabelGate<ChessBlock> {
    const { findings, earlier, options } = this;
    const unitBasis = options.scoreUnit ? 'flag' : this.unit ? 'none' : 'convention';
    const scoreUnit = this.unit?.scoreUnit ?? usualUnit(format, block, earlier?.scoreUnit);
    if (scoreUnit === undefined) {
      const cause = `by the board, the score unit is neither ${CENTIPAWNS} nor ${STOCKFISH_PAWN}, but more`;
      throw new IgnError(
        'BAD_LABELS',
        `${findings.path}: ${cause}; --score-unit says what it is (361 in Stockfish 15.1)`,
      );
    }
    this.unit ??= { scoreUnit };
    if (earlier && earlier.scoreUnit !== scoreUnit) {
      const cause = `its score unit is ${scoreUnit}, and that of the files before it ${earlier.scoreUnit}`;
      const advice = 'import them apart and join the data sets, or give one --score-unit for all';
      throw new IgnError('BAD_LABELS', `${findings.path}: ${cause}; ${advice}`);
    }
    if (unitBasis === 'convention' && scoreUnit !== CENTIPAWNS && !earlier)
      findings.warn(`by the board, a pawn is Stockfish's ${scoreUnit} score units (--score-unit says otherwise)`);
    return new LabelGate(chessWitness, { unit: scoreUnit, unitBasis, onWarning: options.onWarning });
  }
}
