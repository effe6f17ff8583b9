import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { scratch, systemProgram } from 'test-support';
import { describe, expect, onTestFinished, test } from 'vitest';
import { UciEngine, type SearchLimit, type UciEngineOptions } from '../src/internal.js';
import { readEvaluation } from '../src/uci/eval-lines.js';
import { isComplaint, searchResult, skimResult } from '../src/uci/protocol.js';
import { isRunning, loggedProcesses } from './processes.js';

const canned = fileURLToPath(new URL('fixtures/canned-engine.mjs', import.meta.url));
const fen = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1';

async function start(script: object, options: Partial<UciEngineOptions> = {}) {
  const engine = await UciEngine.start({ path: process.execPath, args: [canned, JSON.stringify(script)], ...options });
  onTestFinished(() => engine.close());
  return engine;
}

async function search(go: string | string[], limit: SearchLimit = { depth: 2 }) {
  return (await start({ go: [go].flat().join('\n') })).search({ fen, moves: [], limit });
}

describe('scores', () => {
  test('takes the last score of the first line, and nothing from free text', async () => {
    const result = await search([
      'info depth 1 score cp 5 pv d2d4',
      'info  depth 2 seldepth 9 multipv 1 score cp -31 nodes 70 pv e2e4 e7e5',
      'info depth 2 multipv 2 score cp -90 pv a2a3',
      'info depth 2 multipv 10 score cp -95 pv h2h3',
      'info string score cp 999',
      'info depth 2 string bestmove score cp 999',
      'bestmove e2e4 ponder e7e5',
    ]);
    expect(result).toEqual({ move: 'e2e4', score: { unit: 'cp', value: -31 }, depth: 2, nodes: 70 });
  });

  test('an exact score before a bound stands only if it is deep enough and for the same move', async () => {
    const lines = ['info depth 1 score cp 5 pv e2e4', 'info depth 2 score cp 40 lowerbound pv e2e4'];
    const bound = { unit: 'cp', value: 40, bound: 'lower' };
    expect((await search([...lines, 'bestmove e2e4'], { depth: 2 })).score).toEqual(bound);
    expect((await search([...lines, 'bestmove d2d4'], { nodes: 9 })).score).toEqual(bound);
    expect((await search([...lines, 'bestmove e2e4'], { nodes: 9 })).score).toEqual({ unit: 'cp', value: 5 });
  });

  test('the last two lines alone give what all the lines give, or else nothing', () => {
    const usual = [
      'info depth 3 seldepth 4 score cp -33 time 0 nodes 190 tbhits 0 pv g8f6 f2f3',
      'info depth 9 seldepth 9 multipv 1 score cp 0 wdl 9 980 11 nodes 70 nps 7 hashfull 0 tbhits 0 time 1 pv a7a8q',
    ];
    for (const last of usual) {
      const text = `info depth 1 score cp 5 nodes 2 pv e2e4\r\n${last}\r\nbestmove e2e4 ponder e7e5\r\n`;
      expect(skimResult(text)).toEqual(searchResult('e2e4', { last }, {}));
      expect(skimResult(text.slice(0, -14))).toBeUndefined();
    }
    for (const [from, to] of [
      ['cp 0', 'cp 0 lowerbound'],
      ['cp 0', 'mate 2'],
      ['multipv 1', 'multipv 12'],
      ['info', 'info string info'],
    ]) {
      expect(skimResult(`${usual[1].replace(from, to)}\nbestmove e2e4\n`)).toBeUndefined();
    }
  });

  test('reads the answers to eval for the side to move', () => {
    const stockfish = ['NNUE evaluation        +0.14 (white side)', 'Final evaluation       +0.18 (white side) [with'];
    expect([readEvaluation(stockfish, true, true)?.value, readEvaluation(stockfish, false, false)?.value]).toEqual([
      -14, 18,
    ]);
    expect(
      [['eval: -52'], ['Raw eval: 7'], ['Unknown command']].map((lines) => readEvaluation(lines, true, true)?.value),
    ).toEqual([-52, 7, undefined]);
  });

  test('reports mates, missing scores, and a move that is none', async () => {
    expect((await search(['info score mate -3', 'bestmove e2e4'])).score).toEqual({ unit: 'mate', value: -3 });
    expect(await search('bestmove e2e4')).toEqual({ move: 'e2e4' });
    expect(await search('bestmove (none)')).toEqual({ move: '(none)' });
  });

  test.for([
    ['1/2-1/2 {Insufficient material}\n', undefined],
    ['1/2-1/2 {Insufficient material}\n\nbestmove e2e4', 'e2e4'],
  ])('stays in step after a claimed result: %j', async ([go, move]) => {
    const engine = await start({ go });
    for (let i = 0; i < 3; i++) expect(await engine.search({ fen, moves: [], limit: { depth: 1 } })).toEqual({ move });
  });
});

describe('options', () => {
  test('sends only offered options, under their own spelling, and only standard commands', async () => {
    const log = join(scratch(), 'log');
    const engine = await start({ log }, { options: { 'use book': 'FALSE' } });
    await engine.newGame();
    await engine.search({ fen, moves: ['e2e4'], limit: { nodes: 50 } });
    await engine.close();
    expect(engine.name).toBe('Canned 1.0');
    expect(readFileSync(log, 'utf8').trim().split('\n')).toEqual([
      ...['uci', 'setoption name Hash value 32', 'setoption name Use Book value false', 'isready'],
      ...['ucinewgame', 'isready', `position fen ${fen} moves e2e4`, 'go nodes 50', 'quit'],
    ]);
  });

  test('gives a net a path without spaces', async () => {
    const [log, net] = ['log', 'my net.nnue'].map((name) => join(scratch(), name));
    writeFileSync(net, 'weights');
    const engine = await start({ log }, { options: { EvalFile: net } });
    const [, sent] = /EvalFile value (\S+)\n/.exec(readFileSync(log, 'utf8'))!;
    expect(readFileSync(sent, 'utf8')).toBe('weights');
    await engine.close();
    expect(() => readFileSync(sent)).toThrow('ENOENT');
  });

  test.for([
    [{ options: { Hsah: 64 } }, 'no option "Hsah". It has: Hash, Use Book, EvalFile'],
    [{ options: { Hash: 2 } }, 'from 32 to 1024'],
    [{ options: { EvalFile: 'a\nquit' } }, 'one line'],
    [{ chess960: true }, 'no option "UCI_Chess960"'],
  ] as const)('refuses %j', async ([options, message]) => {
    await expect(start({}, options)).rejects.toThrow(message);
  });

  test('fails when the engine complains of an option', async () => {
    await expect(start({ setoption: 'info string Could not load net' })).rejects.toThrow('Could not load net');
    await start({ setoption: 'Using EvalFile /nets/error/a.nnue' });
  });

  test.for([
    ['info string Failed to allocate large pages, using normal ones', false],
    ['info string ERROR: unable to set NUMA affinity', false],
    ['info string unable to detect the number of cores', false],
    ['Unable to set EvalFile. Aborting', true],
    ['Failed to load neural network', true],
    ['info string failed to allocate Hash', true],
    ['info string ERROR: bad header', true],
    ['No such option: Hash', true],
  ] as const)('at start-up, %j stops a run: %s', ([line, stops]) => expect(isComplaint(line, ['Hash'])).toBe(stops));
});

describe('faults', () => {
  test.for([
    ['crash', 'ENGINE_CRASHED', /status 7 before it answered "go depth 2".*\n {2}assertion failed/],
    ['floodLines', 'ENGINE_FLOOD', /64 MiB/],
    ['floodErrors', 'ENGINE_FLOOD', /64 MiB/],
    ['floodOneLine', 'ENGINE_FLOOD', /line of more than/],
  ] as const)('%s', async ([fault, code, message]) => {
    await expect(search(fault)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
  });

  test('an engine that never answers times out', async () => {
    await expect(start({ uci: 'silence' }, { timeoutMs: 200 })).rejects.toThrow('did not answer "uci" within 0.2 s');
  });

  test('a missing or unusable program is the user’s error', async () => {
    const path = join(scratch(), 'engine');
    await expect(UciEngine.start({ path })).rejects.toMatchObject({
      kind: 'input',
      message: `${path}: no such program`,
    });
    writeFileSync(path, '');
    await expect(UciEngine.start({ path })).rejects.toThrow('not an executable file');
  });

  test('closing ends a search in progress', async () => {
    const engine = await start({ go: 'silence' });
    const ended = expect(engine.search({ fen, moves: [], limit: { depth: 30 } })).rejects.toThrow('closed');
    await Promise.all([engine.close(), ended]);
  });

  test('an engine that ignores quit is killed, with its children', async () => {
    const log = join(scratch(), 'log');
    const engine = await start({ log, stubborn: true });
    expect(loggedProcesses(log).filter(isRunning)).toHaveLength(2);
    await engine.close();
    await expect.poll(() => loggedProcesses(log).filter(isRunning), { timeout: 10_000 }).toEqual([]);
  });
});

test('Stockfish finds a mate, and fails loudly with a bad net', async (context) => {
  const path = systemProgram(context, 'stockfish');
  const request = { fen: '6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1', moves: [], limit: { depth: 4 } };
  const engine = await UciEngine.start({ path });
  const broken = await UciEngine.start({ path, options: { EvalFile: canned } });
  onTestFinished(async () => void (await Promise.all([engine.close(), broken.close()])));
  expect(await engine.search(request)).toMatchObject({ move: 'a1a8', score: { unit: 'mate', value: 1 } });
  await expect(broken.search(request)).rejects.toThrow(/ERROR/);
});
