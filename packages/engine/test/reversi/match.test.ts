// The match loop of any game, on Reversi players that live in this thread.
import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { IgnError } from '@ign-train/base';
import { match, type Game, type MatchOptions } from '@ign-train/play';
import { type SearchLimit, readMatchFolder } from '@ign-train/play/internal';
import { generateKeyPairSync } from 'node:crypto';
import { scratch } from 'test-support';
import { expect, test } from 'vitest';
import { Searcher, squareName } from '@ign-train/reversi';
import { parseGgf } from '@ign-train/reversi/internal';
import { reversi } from '../../src/reversi/game.js';
import { LocalPlayer } from '../../src/reversi/player.js';

/** `habit` sees each search of the second side, by its number, and may throw or give a move. */
function gameWith(habit: (search: number, limit: SearchLimit) => string | void = () => {}) {
  const counts = { searches: 0, starts: 0 };
  const game: Game = {
    ...reversi,
    async openContestant({ engine }) {
      async function player() {
        const local = new LocalPlayer(new Searcher());
        if (engine === 'first') return local;
        counts.starts++;
        const search = async (request) => {
          const move = habit(++counts.searches, request.limit);
          return move ? { move } : local.search({ ...request, limit: { depth: 1 } });
        };
        return { name: engine, newGame: async () => {}, close: async () => {}, search };
      }
      return { identity: { engine: { name: engine } }, teachers: [], player, givesNoScores: engine !== 'first' };
    },
  };
  return { game, counts };
}

const usual: MatchOptions = {
  first: { engine: 'first' },
  second: { engine: 'second' },
  depth: 2,
  games: 12,
  threads: 2,
};
const broken = (code) => new IgnError(code, 'it broke', { kind: 'failure' });
const gamesIn = (path: string): string[] => readFileSync(path, 'utf8').trim().split('\n');
const withoutTimes = (path: string): string[] => gamesIn(path).map((game) => game.replace(/DT\[.*?\]|\/[\d.]+\]/g, ''));

async function stoppedAt(search: number, options: Partial<MatchOptions>) {
  const stop = new AbortController();
  const { game } = gameWith((number) => void (number === search && stop.abort()));
  await expect(match(game, { ...usual, ...options, signal: stop.signal })).rejects.toThrow();
}

test('a stopped match resumes to the same counts and games, and plays no ended game again', async () => {
  const [whole, out] = [scratch(), scratch()];
  const full = gameWith();
  const expected = await match(full.game, { ...usual, out: whole });
  await stoppedAt(200, { out });
  const { pairs } = (await readMatchFolder(out))!;
  expect(pairs.length).toBeGreaterThan(0);
  expect(pairs.length).toBeLessThan(6);
  appendFileSync(join(out, 'pairs.jsonl'), '{"pair":');

  const rest = gameWith();
  expect(await match(rest.game, { ...usual, out, threads: 1 })).toEqual({ ...expected, resumedFrom: 2 * pairs.length });
  // At most the game in hand is lost in each of the two threads.
  expect(rest.counts.searches).toBeLessThan(full.counts.searches - 200 + 2 * 32);
  expect(withoutTimes(join(out, 'games.ggf'))).toEqual(withoutTimes(join(whole, 'games.ggf')));
  expect(readdirSync(out).sort()).toEqual(['games.ggf', 'match.json', 'pairs.jsonl']);

  const again = gameWith();
  expect(await match(again.game, { ...usual, out })).toEqual({ ...expected, resumedFrom: 12 });
  expect(again.counts.starts).toBe(0);
  expect(await match(again.game, { ...usual, out, games: 14 })).toMatchObject({ games: 14, resumedFrom: 12 });
  await expect(match(again.game, { ...usual, out })).rejects.toThrow('already holds 14 games');
  await expect(match(again.game, { ...usual, out, seed: 2 })).rejects.toThrow('seed was 1 and is now 2');
  await expect(match(again.game, { ...usual, out, depth: 1 })).rejects.toThrow("the first side's limit was");
});

test('games that were counted but only half written are written whole', async () => {
  const out = scratch();
  const [games, waiting] = [join(out, 'games.ggf'), join(out, 'waiting')];
  // A folder in the way fails the write that follows the count.
  const { game } = gameWith((search) => void (search === 1 && mkdirSync(games)));
  await expect(match(game, { ...usual, games: 2, out })).rejects.toThrow('games.ggf');
  expect([(await readMatchFolder(out))!.pairs.length, readdirSync(waiting).length]).toEqual([1, 2]);
  rmSync(games, { recursive: true });
  writeFileSync(games, '(;GM[Othello]PC[ign');
  expect(await match(game, { ...usual, games: 2, out })).toMatchObject({ resumedFrom: 2 });
  expect(gamesIn(games).map((text) => parseGgf(text).moves!.length > 20)).toEqual([true, true]);
});

test('an edited count is refused, and games from under another key are played anew', async () => {
  const out = scratch();
  const options = { ...usual, games: 2, out };
  await match(gameWith().game, options);
  const signing = { key: generateKeyPairSync('ec', { namedCurve: 'P-256' }) } as never;
  expect(await match(gameWith().game, { ...options, signing })).toMatchObject({ resumedFrom: 0 });
  expect(existsSync(join(out, 'games.ggf.bak'))).toBe(true);
  const path = join(out, 'pairs.jsonl');
  writeFileSync(path, readFileSync(path, 'utf8').replace(/"(1-0|0-1)"/, '"1/2-1/2"'));
  await expect(match(gameWith().game, { ...options, signing })).rejects.toThrow('pairs.jsonl:1: this line was changed');
});

test('a crash, a stall and an illegal move each forfeit one game, and the engine is restarted', async () => {
  const { game, counts } = gameWith((search) => {
    if (search === 5) throw broken('ENGINE_CRASHED');
    if (search === 50) throw broken('ENGINE_TIMEOUT');
    if (search === 100) return 'd4';
  });
  const [ggf, warnings] = [join(scratch(), 'games.ggf'), [] as string[]];
  const result = await match(game, {
    ...usual,
    threads: 1,
    maxForfeits: 3,
    ggf,
    onWarning: (text) => warnings.push(text),
  });
  expect(result).toMatchObject({ games: 12, forfeits: { first: 0, second: 3 } });
  expect(result.ends).toEqual({ crash: 1, stall: 1, 'illegal move': 1, 'no moves': 9 });
  expect([counts.starts, warnings.length]).toEqual([4, 3]);
  expect(warnings[2]).toContain('second played the illegal move "d4"');
  expect(gamesIn(ggf)[0]).toMatch(/PB\[first\]PW\[second\]RE\[\+64.000:r\]/);
});

test('many forfeits end the match, the games before them are kept, and a net that did not load is an error', async () => {
  const out = scratch();
  const failing = (code, from: number) =>
    gameWith((search) => {
      if (search >= from) throw broken(code);
    }).game;
  await expect(match(failing('ENGINE_CRASHED', 120), { ...usual, games: 20, threads: 1, out })).rejects.toThrow(
    /4 of 8 games were forfeited.*by second: it broke/,
  );
  expect(await match(gameWith().game, { ...usual, games: 20, out })).toMatchObject({
    resumedFrom: 6,
    forfeits: { second: 2 },
  });
  await expect(match(failing('ENGINE_CRASHED', 1), { ...usual, games: 2 })).rejects.toThrow('2 of 2 games');
  await expect(match(failing('ENGINE_CRASHED', 1), { ...usual, maxForfeits: 0 })).rejects.toThrow(/^it broke$/);
  await expect(match(failing('NET_NOT_LOADED', 1), usual)).rejects.toThrow(/^it broke$/);
});

test('a control of moves counts down, and tops the clock up', async () => {
  const seen: number[][] = [];
  const { game } = gameWith(
    (_, { movesToGo, clock }) => void seen.push([movesToGo!, Math.round(clock!.whiteMs / 60_000)]),
  );
  await match(game, { ...usual, games: 2, second: { engine: 'second', tc: '3/10:00+60' } });
  expect(seen.slice(0, 5)).toEqual([
    [3, 10],
    [2, 11],
    [1, 12],
    [3, 23],
    [2, 24],
  ]);
  await expect(match(game, { ...usual, depth: undefined, tc: '0/10' })).rejects.toThrow('not a time control');
});

test('the time margin decides whether a late move loses', async () => {
  // No move is made in a nanosecond.
  const late = { ...usual, games: 2, second: { engine: 'second', tc: '0.000000001' } };
  expect((await match(gameWith().game, { ...late, timeMargin: 0 })).ends).toEqual({ 'time forfeit': 2 });
  expect((await match(gameWith().game, { ...late, timeMargin: 1e6 })).ends).toEqual({ 'no moves': 2 });
});

test("a book's lines are each played from both sides, and the saved games read back with their results", async () => {
  const [book, ggf] = ['book.txt', 'games.ggf'].map((name) => join(scratch(), name));
  writeFileSync(book, 'f5d6c3\nF5F6E6F4\nf5f4e3\n');
  await match(gameWith().game, {
    ...usual,
    games: 6,
    book,
    ggf,
    first: { engine: 'first' },
    second: { engine: 'a]b' },
  });
  const games = gamesIn(ggf);
  const openings = games.map((text) =>
    [...text.matchAll(/[BW]\[(\w\d)\]/g)]
      .map(([, move]) => move)
      .join('')
      .slice(0, 6),
  );
  expect(openings.sort()).toEqual(['F5D6C3', 'F5D6C3', 'F5F4E3', 'F5F4E3', 'F5F6E6', 'F5F6E6']);
  for (const text of games) {
    const position = reversi.position(reversi.start, { chess960: false });
    for (const move of parseGgf(text).moves!) position.play(squareName(move));
    expect(position.outcome()!.margin).toBe(Number(/RE\[(.*?)\]/.exec(text)![1]));
  }
});
