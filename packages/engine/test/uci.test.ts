import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { START_FEN } from '@ign-train/chess';
import { cli, startCli } from 'test-support';
import { describe, expect, onTestFinished, test } from 'vitest';
import { builtinPlayers } from '../src/internal.js';
import { KIWIPETE } from './positions.js';

/** Drives the command as a GUI does: its input stays open. */
function startGui() {
  const child = startCli(['engine']);
  onTestFinished(() => void child.kill());
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  /** Sends commands, and returns the answers up to the first that begins with `last`. */
  async function ask(commands: string, last: string): Promise<string[]> {
    child.stdin.write(`${commands}\n`);
    const answers: string[] = [];
    while (!answers.at(-1)?.startsWith(last)) answers.push((await lines.next()).value ?? expect.unreachable());
    return answers;
  }
  return { child, ask };
}

describe('the engine command', () => {
  test('answers isready and stop during a search, and exits on quit', async () => {
    const { child, ask } = startGui();
    expect(await ask('uci', 'uciok')).toContain('option name UCI_Chess960 type check default false');
    await ask('setoption name Hash value 4\nucinewgame\nposition startpos moves e2e4\ngo infinite', 'info depth 5');
    expect((await ask('isready', 'readyok')).join()).not.toContain('bestmove');
    expect((await ask('stop', 'bestmove')).at(-1)).toMatch(/^bestmove [a-h][78][a-h][56]$/);
    // A stop that overtakes its search still ends it, and does not end the next.
    await ask('go infinite\nstop', 'bestmove');
    expect((await ask('go depth 6', 'bestmove')).at(-2)).toMatch(/^info depth 6 /);
    child.stdin.write('go infinite\nquit\n');
    expect(await once(child, 'exit')).toEqual([0, null]);
  });

  test('holds back the move of an infinite search that has run out of depth', async () => {
    const { ask } = startGui();
    await ask('position fen 8/8/8/4k3/8/8/8/4K3 w - - 0 1\ngo infinite', 'info depth 100');
    await sleep(50);
    expect(await ask('isready', 'readyok')).toEqual(['readyok']);
    await ask('stop', 'bestmove e1');
  });

  test('keeps to each kind of limit', async () => {
    const { ask } = startGui();
    const timeOf = async (go: string) => Number(/ time (\d+)/.exec((await ask(go, 'bestmove')).at(-2)!)![1]);
    expect((await ask('go nodes 3000', 'bestmove')).at(-2)).toContain(' nodes 3000 ');
    expect(await timeOf('go movetime 100')).toBeGreaterThanOrEqual(100);
    // Black would think for hours on White's clock.
    await ask('position startpos moves e2e4\ngo wtime 999999999 btime 500 winc 999999 binc 0', 'bestmove');
    expect((await ask('go wtime -5 btime -5 movestogo 1', 'bestmove')).at(-1)).not.toContain('0000');
    expect((await ask('go depth 3 searchmoves h7h5', 'bestmove')).at(-1)).toBe('bestmove h7h5');
    expect((await ask('position fen 6k1/5ppp/8/8/8/8/8/R3K3 w\ngo mate 1', 'bestmove')).at(-1)).toBe('bestmove a1a8');
  });

  test('counts with perft, and writes castling as the variant asks', async () => {
    const { ask } = startGui();
    const standard = await ask(`position fen ${KIWIPETE}\ngo perft 3`, 'Nodes');
    expect(standard).toEqual(expect.arrayContaining(['e1g1: 2059', 'Nodes searched: 97862']));
    expect(await ask('setoption name uci_chess960 value true\ngo perft 3', 'Nodes')).toContain('e1h1: 2059');
    const fen = 'bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9';
    expect((await ask(`position fen ${fen}\ngo perft 4`, 'Nodes')).at(-1)).toBe('Nodes searched: 326672');
  });

  test.for([
    ['position startpos moves e2e5', '"e2e5" is not legal', 'position startpos'],
    ['position fen 8/8/8/8/8/8/8/8 w', 'king', 'position startpos'],
    ['setoption name EvalFile value no such.nnue', 'no such.nnue', 'setoption name EvalFile value <empty>'],
  ])('gives no move after "%s" until that is put right', async ([mistake, complaint, cure]) => {
    const { ask } = startGui();
    const answers = await ask(`${mistake}\ngo depth 1`, 'bestmove');
    expect([answers[0], answers.at(-1)]).toEqual([expect.stringContaining(complaint), 'bestmove 0000']);
    expect((await ask(`${cure}\ngo depth 1`, 'bestmove')).at(-1)).not.toContain('0000');
  });

  test('reports other mistakes and goes on', async () => {
    const { ask } = startGui();
    const commands = ['hello', '', 'setoption name Hash value 0', 'setoption name Colour value red', 'well isready'];
    expect(await ask(commands.join('\r\n'), 'readyok')).toEqual([
      'info string error: unknown command: hello',
      'info string error: Hash needs a whole number from 1 to 2048',
      'info string error: no such option: Colour',
      'readyok',
    ]);
  });

  test('finishes the work of a script whose input ends', async () => {
    const child = startCli(['engine']);
    child.stdin.end('go depth 8\ngo perft 4\ngo infinite\n');
    const output = (await child.stdout.toArray()).join('');
    expect(output).toMatch(/info depth 8 .*\nbestmove [^]*Nodes searched: 197281\n[^]*bestmove/);
  });

  test('does not start with a net that is missing', async () => {
    expect(await cli(['engine', '--net', 'absent.nnue'])).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining('absent.nnue'),
    });
  });
});

describe('the built-in player', () => {
  test('searches as the command does', async () => {
    const player = await builtinPlayers()({ chess960: false });
    onTestFinished(() => player.close());
    await player.search({ fen: START_FEN, moves: ['d2d4', 'd7d5', 'c2c4'], limit: { depth: 4 } });
    await player.newGame();
    const { move, score, nodes } = await player.search({
      fen: START_FEN,
      moves: ['d2d4', 'g8f6'],
      limit: { depth: 6 },
    });
    const answers = await startGui().ask('position startpos moves d2d4 g8f6\ngo depth 6', 'bestmove');
    expect(answers.at(-2)).toContain(`score cp ${score!.value} nodes ${nodes} `);
    expect(answers.at(-1)).toBe(`bestmove ${move}`);
  });

  test('rejects a search in progress when it is closed', async () => {
    const player = await builtinPlayers()({ chess960: false });
    const search = expect(player.search({ fen: START_FEN, moves: [], limit: { depth: 99 } })).rejects.toMatchObject({
      code: 'ENGINE_CLOSED',
    });
    await player.close();
    await search;
  });
});
