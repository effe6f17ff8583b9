// Which games to test. The auditor's seed decides, and the data's maker cannot know it.
import type { TaskOptions } from '@ign-train/base/internal';
import { type DataSet } from '@ign-train/core';
import { Random, type Block } from '@ign-train/core/internal';

/** A run stops long before so many games in a row give no position. */
const MAX_GAP = 1000;
/** Of the games without rows, so many are replayed. If a foreign judge had removed games, most would be its work. */
const EMPTY_GAMES = 10;
/** For so many games that are drawn by their rows, one is drawn by its number, in case a false record shortened it. */
const DRAWN_FOR_EACH_PLAIN = 6;

/** The stretches of a block that carry one game number. */
export function* runsOf({ rows, columns: { game } }: Block): Generator<[game: number, start: number, end: number]> {
  for (let start = 0, end = 1; start < rows; end++) {
    if (end < rows && game[end] === game[start]) continue;
    yield [game[start], start, end];
    start = end;
  }
}

/** Picks `count` of the numbers below `limit`, in random order. */
export function sampleNumbers(limit: number, count: number, seed: number): number[] {
  const random = new Random(seed);
  const picked = new Set<number>();
  // Floyd's method: one draw for each number picked, however near `count` is to `limit`.
  for (let top = Math.max(0, limit - count); top < limit; top++) {
    const number = random.below(top + 1);
    picked.add(picked.has(number) ? top : number);
  }
  return random.shuffle([...picked]);
}

/** All that was asked for, and so many of the others that there are `count`. */
export function toppedUp(asked: Iterable<number>, others: number[], count: number): Set<number> {
  const numbers = new Set(asked);
  for (const number of others) if (numbers.size < count) numbers.add(number);
  return numbers;
}

/** Draws without replacement, in proportion to weight: each entry waits an exponential time, and the quickest win. */
class Race {
  #times = new Map<number, number>();

  constructor(
    private readonly places: number,
    private readonly random: Random,
  ) {}

  enter(game: number, weight: number): void {
    const time = -Math.log(1 - this.random.float()) / weight;
    this.#times.set(game, Math.min(time, this.#times.get(game) ?? time));
    if (this.#times.size > 4 * this.places) this.#times = new Map(this.#best());
  }

  #best(): [number, number][] {
    return [...this.#times].sort((a, b) => a[1] - b[1]).slice(0, this.places);
  }

  get winners(): number[] {
    return this.#best().map(([game]) => game);
  }
}

export interface GameSample {
  /** Drawn in proportion to their rows, so that false rows cannot hide in a few long games. */
  drawn: number[];
  /** Replayed as well, against games that were emptied or cut short. They do not count towards the confidence. */
  extra: number[];
  /** Those, and many more: the games whose rows are compared with their records, in order. */
  compared: number[];
  /** Of each block, the game of its last row. */
  lastGames: number[];
}

/**
 * Reads the whole data set once, as a game that is there twice or not at all could be anywhere. Gives what is wrong
 * instead, if its games are not numbered as a run numbers them.
 */
export async function sampleGames(
  dataSet: DataSet,
  counts: { replayed: number; compared: number; rows?: number[] },
  seed: number,
  { signal, onProgress }: TaskOptions,
): Promise<GameSample | string> {
  const { games, positions } = dataSet.index;
  const random = new Random(seed);
  const places = Math.max(counts.replayed, counts.compared);
  const full = new Race(places, random);
  const empty = new Race(places, random);
  /** The last first, so that each comes off the end as its block is read. */
  const rows = (counts.rows ?? []).toSorted((a, b) => b - a);
  const asked = new Set<number>();
  const lastGames: number[] = [];
  let last = -1;
  let done = 0;
  function goOnTo(game: number): string | undefined {
    if (game < last) return `game ${game} has rows after game ${last}, and a run writes its games in order`;
    if (game - last > MAX_GAP) return `the games from ${last + 1} to ${game - 1} have no positions`;
    while (++last < game) empty.enter(last, 1);
    last = game;
  }
  for await (const block of dataSet) {
    signal?.throwIfAborted();
    for (const [game, start, end] of runsOf(block)) {
      const fault =
        game < games ? goOnTo(game) : `game ${game} has positions but no readable record: there are ${games} games`;
      if (fault) return fault;
      full.enter(game, end - start);
    }
    while (rows.at(-1)! < done + block.rows) asked.add(block.columns.game[rows.pop()! - done]);
    lastGames.push(last);
    done += block.rows;
    onProgress?.({ task: 'sampling', done, total: positions });
  }
  const fault = goOnTo(games);
  if (fault) return fault;

  const drawn = toppedUp(asked, full.winners, counts.replayed);
  const plain = sampleNumbers(games, Math.floor(counts.replayed / DRAWN_FOR_EACH_PLAIN), seed);
  const extra = new Set([...empty.winners.slice(0, EMPTY_GAMES), ...plain].filter((game) => !drawn.has(game)));
  const compared = [...new Set([...full.winners, ...empty.winners, ...drawn, ...extra])].sort((a, b) => a - b);
  return { drawn: [...drawn], extra: [...extra], compared, lastGames };
}
