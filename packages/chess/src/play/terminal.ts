import { type PlayerFactory, drawGrid, type Table, type TableOptions } from '@ign-train/play/internal';
import { parseFen, START_FEN } from '../board/fen.js';
import { listMoves } from '../board/generate.js';
import { hasChess960Castling } from '../board/rules.js';
import { makeSan, parseSan } from '../board/san.js';
import { NO_MOVE, NO_PIECE, pieceColour, pieceType, WHITE } from '../board/types.js';
import { makeUciMove, parseUciMove } from '../board/uci-move.js';
import { outcomeByRule } from './rules.js';

export async function terminalTable(
  start: PlayerFactory,
  { position: fen = START_FEN, depth, nodes, moveTime }: TableOptions,
): Promise<Table> {
  const board = parseFen(fen);
  const chess960 = hasChess960Castling(board);
  const player = await start({ chess960 });
  const moves: string[] = [];

  function letterAt(square: number): string {
    const piece = board.squares[square];
    return piece === NO_PIECE ? '.' : (pieceColour(piece) === WHITE ? 'PNBRQK' : 'pnbrqk')[pieceType(piece)];
  }
  return {
    sides: ['White', 'Black'],
    get toMove() {
      return board.side;
    },
    get ending() {
      const outcome = outcomeByRule(board);
      return outcome && `${outcome.result}, ${outcome.end}`;
    },
    draw(side) {
      const files = side === WHITE ? [0, 1, 2, 3, 4, 5, 6, 7] : [7, 6, 5, 4, 3, 2, 1, 0];
      return drawGrid(
        files.toReversed().map((rank) => [rank + 1, files.map((file) => letterAt(8 * rank + file))]),
        files.map((file) => 'abcdefgh'[file]),
      );
    },
    legalMoves: () => listMoves(board).map((move) => makeSan(board, move)),
    play(text) {
      // People type nf3 for Nf3, but bxc3 is a pawn's move where there is one.
      const capitalised = text[0].toUpperCase() + text.slice(1);
      const readings = [
        parseUciMove(board, text.toLowerCase()),
        ...[text, capitalised, text.toUpperCase()].map((san) => parseSan(board, san)),
      ];
      const move = readings.find((reading) => reading !== NO_MOVE);
      if (move === undefined) return undefined;
      const name = makeSan(board, move);
      moves.push(makeUciMove(move, chess960));
      board.make(move);
      return name;
    },
    undo() {
      moves.pop();
      board.unmake();
    },
    async think() {
      const { move, score } = await player.search({ fen, moves, limit: { depth, nodes, moveTimeMs: moveTime } });
      const { unit, value } = score!;
      return { move: move!, score: unit === 'mate' ? `mate in ${value}` : `${(value / 100).toFixed(2)} pawns` };
    },
    close: () => player.close(),
  };
}
