// Scores that an engine scales by material are brought to one unit, so that labels are its net's values in every phase.
import type { Player } from '@ign-train/play/internal';
import type { Board } from '../board/board.js';
import { parseFen } from '../board/fen.js';
import { NO_PIECE, pieceType } from '../board/types.js';
import { parseUciMove } from '../board/uci-move.js';

/**
 * Where a unit is measured. One side has a pawn more, so that even a young net's values spread. Data sets store a
 * unit for each, so their materials are fixed.
 */
export const PHASE_STARTS = [
  '6k1/5pp1/8/8/8/8/P4PP1/6K1',
  '6k1/1p3pp1/2n5/8/8/2N5/PP3PP1/6K1',
  'r5k1/pp3p2/2n5/8/8/2N5/PP3PP1/R5K1',
  'r1b3k1/pp1p1pp1/2n5/8/8/2N5/PP1P1PPP/R1B3K1',
  'r1b2rk1/pp1p1pp1/2n5/8/8/2N5/PP1P1PPP/R1B2RK1',
  'r1bq1rk1/pp1p1pp1/2n5/8/8/2N5/PP1P1PPP/R1BQ1RK1',
  'rnbqkbnr/pp1ppppp/8/8/8/8/PPPPPPPP/RNBQKBNR',
];
const PHASE_MATERIALS = [5, 13, 23, 33, 43, 61, 77];
const WORTH = [1, 3, 3, 5, 9, 0];
/** From here on a score is a known result, and no multiple of a value. */
const DECIDED = 10_000;

/** The unit at a material of 1, 3, 3, 5 and 9 for both sides: straight between the measured ones, and level beyond. */
export function unitAtMaterial(phaseUnits: readonly number[], material: number): number {
  const above = PHASE_MATERIALS.findIndex((known) => known >= material);
  if (above <= 0) return phaseUnits.at(above)!;
  const share = (PHASE_MATERIALS[above] - material) / (PHASE_MATERIALS[above] - PHASE_MATERIALS[above - 1]);
  return phaseUnits[above] + share * (phaseUnits[above - 1] - phaseUnits[above]);
}

function materialOf({ squares }: Board): number {
  let material = 0;
  for (let square = 0; square < 64; square++)
    if (squares[square] !== NO_PIECE) material += WORTH[pieceType(squares[square])];
  return material;
}

/** The same player, with the scores that it would print if its unit were `scoreUnit` in every phase. */
export function evenPlayer(player: Player, scoreUnit: number, phaseUnits: readonly number[]): Player {
  function evened(score: number, board: Board): number {
    if (Math.abs(score) >= DECIDED) return score;
    const size = Math.round((Math.abs(score) * scoreUnit) / unitAtMaterial(phaseUnits, materialOf(board)));
    return Math.sign(score) * Math.min(size, DECIDED - 1) + 0;
  }
  let followed = { fen: '', moves: [] as string[], board: undefined as Board | undefined };
  /** In a game, each request is the last one and a move more. */
  function follow(fen: string, moves: readonly string[]): Board {
    if (followed.fen !== fen || followed.moves.some((move, at) => move !== moves[at]))
      followed = { fen, moves: [], board: parseFen(fen) };
    const board = followed.board!;
    for (const move of moves.slice(followed.moves.length)) {
      board.play(parseUciMove(board, move));
      followed.moves.push(move);
    }
    return board;
  }
  return {
    name: player.name,
    newGame: (names) => player.newGame(names),
    close: () => player.close(),
    async search(request) {
      const result = await player.search(request);
      const { score } = result;
      if (score?.unit !== 'cp') return result;
      return { ...result, score: { ...score, value: evened(score.value, follow(request.fen, request.moves)) } };
    },
    async evaluate(fens) {
      return (await player.evaluate!(fens)).map((score, at) => score && evened(score, parseFen(fens[at])));
    },
  };
}
