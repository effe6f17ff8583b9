import { IgnError } from '@ign-train/base';
import { DataSet } from '@ign-train/core';
import { type GameRecord, type Records, splitMoves } from '@ign-train/play/internal';
import { parseSquare } from '../board/board.js';
import { PARTS_OF_DISC, reversiCodec, reversiDecoders } from '../data/codec.js';
import { boardAt, packGames, reversiKind, type LabelledPosition, type ReversiBlock } from '../data/layout.js';
import { ReversiWitness } from '../data/witness.js';
import type { GenerateSettings } from '../settings.js';
import { positionOf, SQUARE_NAMES, SQUARES } from './rules.js';

/** Every position that the player was asked about, with its label. */
function labelled(record: GameRecord, { randomPlies, lookahead, solve = 0 }: GenerateSettings): LabelledPosition[] {
  const game = positionOf(record.fen);
  const play = (move: string): void => {
    if (!game.play(move))
      throw new IgnError('BAD_RECORD', `game ${record.game} has the illegal move "${move.slice(0, 20)}"`);
  };
  splitMoves(record.opening).forEach(play);
  const positions = splitMoves(record.moves).map((move, turn) => {
    const { board } = game;
    play(move);
    const score = Number(record.scores[turn]);
    return { board, move: SQUARES.get(move) ?? parseSquare(move), score, exact: board.empties <= solve, result: 0 };
  });

  // Later searches see further, so their values flow back through the game, as in TD(λ). A random move stops the flow.
  let later = { board: game.board, score: game.board.finalScore() };
  for (let turn = positions.length - 1; turn >= 0; turn--) {
    const position = positions[turn];
    const { side } = position.board;
    position.result = game.board.finalScore(side);
    const next = later.board.side === side ? later.score : 0 - later.score;
    if (!position.exact && turn >= randomPlies) position.score += (lookahead / 100) * (next - position.score);
    later = position;
  }
  return positions;
}

export const reversiRecords: Records<GenerateSettings> = {
  kind: () => reversiKind,
  maxShardRows: 1 << 17,
  async open(folder) {
    const dataSet = await DataSet.open(folder, reversiDecoders);
    if (dataSet.index.game === reversiKind.game) return dataSet;
    throw new IgnError('WRONG_GAME', `${folder}: this data set holds ${dataSet.index.game}, not reversi`);
  },
  filterNames: [],
  witness: () => new ReversiWitness(),
  noSkips: () => ({}),
  rowMaker: (settings) => ({
    rowsOf: (record, maxRows) => packGames([labelled(record, settings).slice(0, maxRows)], record.game),
    pliesOf(record, maxRows = Infinity) {
      const { rows, columns } = packGames([labelled(record, settings)], record.game);
      const kept = new Uint8Array(rows).fill(1, 0, maxRows);
      const searched = new Int16Array(rows).map((_, turn) => Math.round(PARTS_OF_DISC * Number(record.scores[turn])));
      return { rows, columns: { ...columns, kept, searched } };
    },
  }),
  codec: reversiCodec,
  turnsOf: ({ columns: { move, searched } }) => ({
    moves: Array.from(move, (square) => SQUARE_NAMES[square]),
    scores: Array.from(searched, (parts) => parts / PARTS_OF_DISC),
  }),
  isScore: (score) => typeof score === 'number' && Math.abs(score) <= 64,

  questionAt: (block: ReversiBlock, row) => boardAt(block, row).nextTurn()?.toString(),

  isSolvable: (block: ReversiBlock, row, { solve = 0 }) => boardAt(block, row).empties <= solve,

  isExact: ({ columns }, row) => columns.exact[row] === 1,

  relabel(block: ReversiBlock, row, { move, score }, { depth, solve = 0 }) {
    const { columns } = block;
    const board = boardAt(block, row);
    // Where the side to move must pass, the answer is the other side's.
    const hasMove = board.canMove();
    // A solver's choice among equal moves may depend on its net, and so the move that was played stays.
    if (depth) columns.move[row] = hasMove ? parseSquare(move!)! : -1;
    columns.score[row] = !score ? board.finalScore() : hasMove ? score.value : 0 - score.value;
    columns.exact[row] = Number(!score || board.empties <= solve);
    return undefined;
  },
};
