import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { cliJson, scratch, startCli } from 'test-support';
import { expect, test } from 'vitest';

async function play(args: string[], typed: string) {
  const child = startCli(['play', '--depth', '2', '--json', ...args]);
  child.stdin.end(typed);
  const [result, screen] = await Promise.all([text(child.stdout), text(child.stderr)]);
  return { ...JSON.parse(result), screen };
}

test('a person plays in SAN or UCI, is told of an illegal move, and can take one back', async () => {
  const { moves, ending, screen } = await play([], 'undo\r\n\ne5\nE2E4\nundo\nd4\nnf3\nmoves\n');
  expect([moves.length, moves[0], moves[2], ending]).toEqual([4, 'd4', 'Nf3', null]);
  expect(screen).toMatch(/8 \| r n b q k b n r \|[^]*no move of yours[^]*not a legal move[^]*4 \| \. \. \. \. P/);
  expect(screen).toMatch(/ Nc3 .* e4 /);
});

test.each(['zero-8', 'chess768_32x2-1'])('a %s net mates a person who plays Black', async (arch) => {
  const net = join(scratch(), 'net');
  await cliJson(['net', 'random', '--arch', arch, '--out', net]);
  const game = await play(['--net', net, '--side', 'black', '--position', '6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1'], '');
  expect(game).toMatchObject({ moves: ['Ra8#'], ending: '1-0, checkmate' });
  expect(game.screen).toContain('h g f e d c b a');
});

test('an eval.dat makes it a game of Reversi, which runs to its end', async () => {
  const net = join(scratch(), 'eval.dat');
  await cliJson(['net', 'random', '--arch', 'edax-linear', '--out', net]);
  const everySquare = [...'abcdefgh'].flatMap((file) => [...'12345678'].map((rank) => `${file}${rank}\n`)).join('');
  const { moves, ending } = await play(['--net', net], everySquare.repeat(40));
  expect(ending).toMatch(/wins by \d+ discs|a draw/);
  expect(new Set(moves).size).toBe(moves.length);
});
