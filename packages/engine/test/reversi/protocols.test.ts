import { Board, Searcher, squareName } from '@ign-train/reversi';
import { parseSquare, parseGgf } from '@ign-train/reversi/internal';
import { makeGgf } from '../../../reversi/src/play/game-ggf.js';
import { randomGame } from '../../../reversi/test/support.js';
import { serveReversi } from '../../src/reversi/serve.js';
import { expect, test } from 'vitest';

async function answersTo(...lines: string[]): Promise<string[]> {
  const answers: string[] = [];
  async function* input() {
    yield* lines;
  }
  await serveReversi({ input: input(), depth: 2, write: (text) => answers.push(text.trim()) });
  return answers;
}

const games = Array.from({ length: 40 }, (_, seed) => randomGame(seed));
const withPass = games.find(({ boards }) => boards.some((board) => board.side !== board.ply % 2))!;
const movesOf = ({ transcript }): string[] => transcript.match(/../g);
const fen = Board.start.toString();
const afterF5 = Board.start.play(parseSquare('f5')!)!;
const reply = squareName(new Searcher().search(afterF5, { depth: 2, solve: 4 }).move!).toUpperCase();

test('GGF that we write reads back, with its passes', () => {
  for (const game of games)
    expect(parseGgf(makeGgf({ fen, moves: movesOf(game) })).moves!.map(squareName)).toEqual(movesOf(game));
  expect(makeGgf({ fen, moves: movesOf(withPass) })).toMatch(/[BW]\[PA\]/);
});

test('GTP: ids, moves, undo and refusals', async () => {
  const lines = [
    '1 protocol_version',
    '# a comment',
    'boardsize 6',
    'play b F5',
    'play black d3',
    'play white a1',
    'play white z9',
  ];
  expect(
    await answersTo(
      ...lines,
      'reg_genmove w',
      '7 genmove white',
      'undo',
      'undo',
      'undo',
      'constructor',
      'quit',
      'name',
    ),
  ).toEqual([
    ...['=1 2', '? unacceptable size', '=', '? illegal move', '? illegal move', '? syntax error'],
    ...[`= ${reply}`, `=7 ${reply}`, '=', '=', '? cannot undo', '? unknown command', '='],
  ]);
});

test('GTP: a whole game with its passes left out is followed, and scored', async () => {
  const plays = movesOf(withPass).map((move, at) => `play ${'bw'[withPass.boards[at].side]} ${move}`);
  const answers = await answersTo(...plays, 'genmove b', 'final_score');
  const lead = withPass.end.finalScore(0);
  expect(answers).toEqual([...plays.map(() => '='), '= pass', `= ${lead > 0 ? 'B' : 'W'}+${Math.abs(lead)}`]);
});

test('NBoard: a game, moves, hints, and a move that is not legal', async () => {
  const game = `set game ${makeGgf({ fen, moves: [] })}`;
  const answers = await answersTo(
    'nboard 2',
    'set contempt 0',
    game,
    'move F5/0.00/1.2',
    'move A1',
    'go',
    'hint 2',
    'ping 5',
  );
  expect(answers.filter((line) => !/^status( thinking)?$/.test(line))).toEqual([
    expect.stringMatching(/^set myname ign-train/),
    'status move: "A1" is not legal here',
    expect.stringMatching(new RegExp(`^=== ${reply}/-?[\\d.]+/[\\d.]+$`)),
    ...[0, 1].map(() => expect.stringMatching(/^search [A-H][1-8] -?[\d.]+ 0 2$/)),
    'pong 5',
  ]);
});

test('NBoard: it passes where it must, and moves after the pass', async () => {
  const made = withPass.boards.findIndex((board) => board.side !== board.ply % 2);
  const game = makeGgf({ fen, moves: movesOf(withPass).slice(0, made) });
  const moveAfter = async (text: string) => (await answersTo(`set game ${text}`, 'go'))[1].slice(4, 6);
  expect(await moveAfter(game.replace(/[BW]\[PA\]/, ''))).toBe('PA');
  expect(withPass.boards[made].moves()).toContain(parseSquare(await moveAfter(game)));
});
