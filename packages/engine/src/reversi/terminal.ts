import { IgnError } from '@ign-train/base';
import { drawGrid, type Table, type TableOptions } from '@ign-train/play/internal';
import { EvalFile } from '@ign-train/fm';
import { Board, Searcher, squareName } from '@ign-train/reversi';
import { parseSquare } from '@ign-train/reversi/internal';

const SOLVED_EMPTIES = 12;

export async function terminalTable({ net, position, depth, nodes, moveTime }: TableOptions): Promise<Table> {
  if (nodes !== undefined) throw new IgnError('BAD_ARGUMENT', '--nodes does not apply to reversi');
  const searcher = new Searcher(net === undefined ? undefined : await EvalFile.read(net));
  const afterAnyPass = (board: Board): Board => board.nextTurn() ?? board;
  const boards = [afterAnyPass(position === undefined ? Board.start : Board.parse(position))];
  const now = (): Board => boards.at(-1)!;
  return {
    sides: ['Black (X)', 'White (O)'],
    get toMove() {
      return now().side;
    },
    get ending() {
      const lead = now().finalScore(0);
      if (now().canMove()) return undefined;
      return lead === 0 ? 'a draw' : `${lead > 0 ? 'Black' : 'White'} wins by ${Math.abs(lead)} discs`;
    },
    draw() {
      const squares = [...now().toString().replaceAll('-', '.')];
      const ranks = [1, 2, 3, 4, 5, 6, 7, 8];
      return drawGrid(
        ranks.map((rank) => [rank, squares.slice(8 * rank - 8, 8 * rank)]),
        [...'abcdefgh'],
      );
    },
    legalMoves: () => now().moves().map(squareName),
    play(text) {
      const next = now().play(parseSquare(text) ?? -1);
      if (next) boards.push(afterAnyPass(next));
      return next && text.toLowerCase();
    },
    undo: () => void boards.pop(),
    async think() {
      const { move, score } = searcher.search(now(), { depth, moveTime, solve: SOLVED_EMPTIES });
      return { move: squareName(move!), score: `${score} discs` };
    },
    close: async () => {},
  };
}
