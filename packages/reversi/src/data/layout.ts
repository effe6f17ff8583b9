import { type Block, type DataSetKind, allocateBlock } from '@ign-train/core/internal';
import { Board } from '../board/board.js';

/** Scores and results are discs for the side to move. */
export const reversiColumns = {
  /** Two little-endian bitboards: the discs of the side to move, then the other side's. */
  board: { type: 'uint8', width: 16 },
  /** 0 when Black is to move, 1 for White. */
  side: { type: 'uint8' },
  ply: { type: 'uint8' },
  /** The square played, or -1 when it is not known. */
  move: { type: 'int8' },
  /** The best label there is: an exact value, a search's value, or else the result. */
  score: { type: 'float32' },
  /** 1 when `score` is this position's value with perfect play. */
  exact: { type: 'uint8' },
  /** The final disc difference. */
  result: { type: 'int8' },
  game: { type: 'uint32' },
  /** Which of a mixed data set's sources the row came from. */
  source: { type: 'uint16' },
} as const;

export type ReversiBlock = Block<typeof reversiColumns>;

export const reversiKind: DataSetKind<typeof reversiColumns> = {
  game: 'reversi',
  columns: reversiColumns,
  scoreUnit: 1,
};

export interface LabelledPosition {
  board: Board;
  move: number | undefined;
  score: number;
  exact: boolean;
  result: number;
}

/** The `board` column as four words a row. */
export function boardWords({ columns: { board } }: ReversiBlock): Int32Array {
  const aligned = board.byteOffset % 4 ? new Uint8Array(board) : board;
  return new Int32Array(aligned.buffer, aligned.byteOffset, aligned.length / 4);
}

export function boardAt({ columns: { board, side } }: ReversiBlock, row: number): Board {
  const view = new DataView(board.buffer, board.byteOffset + 16 * row, 16);
  const half = (number: number): number => view.getInt32(4 * number, true);
  return new Board(half(0), half(1), half(2), half(3), side[row]);
}

/** The games are numbered from `firstGame`. */
export function packGames(games: LabelledPosition[][], firstGame: number): ReversiBlock {
  const block = allocateBlock(
    reversiColumns,
    games.reduce((rows, game) => rows + game.length, 0),
  );
  const { columns } = block;
  const words = boardWords(block);
  let row = 0;
  for (const [number, game] of games.entries()) {
    for (const { board, move, score, exact, result } of game) {
      words[4 * row] = board.moverLow;
      words[4 * row + 1] = board.moverHigh;
      words[4 * row + 2] = board.otherLow;
      words[4 * row + 3] = board.otherHigh;
      columns.side[row] = board.side;
      columns.ply[row] = board.ply;
      columns.move[row] = move ?? -1;
      columns.score[row] = score;
      columns.exact[row] = Number(exact);
      columns.result[row] = result;
      columns.game[row++] = firstGame + number;
    }
  }
  return block;
}
