// Drives a real Edax, or Edax FM, through its console commands.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { IgnError, type TaskOptions } from '@ign-train/base';
import { Random } from '@ign-train/core';
import { EngineProcess, launch } from '@ign-train/core/internal';
import type { NetTrial, Player, SearchRequest, SearchResult } from '@ign-train/play';
import { parseSquare, type Board } from '../board/board.js';
import { discScore, type EvalFile } from '../net/eval-file.js';
import { randomMoves } from './openings.js';
import { Follower, reversiRules } from './rules.js';

/** Depth, perhaps with a certainty; score; time, nodes and speed; then the best line. */
const HINT = /^>*\s*(\d+)(?:@\d+%)?\s+[<>]?([+-]\d+)\s[\s\d:.]*([a-h][1-8])/i;
const DEFAULT_TIMEOUT_SECONDS = 600;
const VERSION_TIMEOUT_MS = 10_000;
const TRIAL_POSITIONS = 48;

/** At this level, Edax is exact from this many empty squares, if not sooner. */
export const edaxSolves = (level: number): number => 2 * Math.min(level, 10);

/** Such as `Edax 4.6`. */
export async function edaxName(path: string): Promise<string> {
  const { child, kill } = launch(path, ['-version', '-help'], { stdio: ['ignore', 'pipe', 'pipe'] });
  const timer = setTimeout(kill, VERSION_TIMEOUT_MS);
  let output = '';
  for (const pipe of [child.stdout, child.stderr])
    pipe?.on('data', (bytes) => output.length < 1 << 16 && (output += bytes));
  await new Promise((ended) => child.once('close', ended).once('error', ended));
  clearTimeout(timer);
  const version = /Edax\b.*\bversion (\S+)/.exec(output)?.[1];
  if (version) return `Edax ${version}`;
  throw new IgnError('ENGINE_NOT_STARTED', `${path}: not an Edax program; for Reversi, give one or "builtin"`);
}

export interface EdaxSettings {
  name: string;
  path: string;
  /** The path of its eval.dat. */
  net: string;
  /** The most seconds to wait for an answer. */
  timeout?: number;
}

interface Running {
  level: number;
  engine: EngineProcess;
  folder: string;
}

async function startEdax({ path, net }: EdaxSettings, level: number): Promise<Running> {
  // Edax writes an opening book even when told not to use one.
  const folder = await mkdtemp(join(tmpdir(), 'ign-train-edax-'));
  const options = {
    'eval-file': resolve(net),
    level,
    'n-tasks': 1,
    // The table is cleared for each position, so a shallow search wants a small one.
    'hash-table-size': Math.min(22, 10 + level),
    'book-usage': 'off',
    'book-file': join(folder, 'book.dat'),
    verbose: 0,
  };
  const args = Object.entries(options).flatMap(([name, value]) => [`-${name}`, String(value)]);
  return { level, engine: await EngineProcess.start(path, args), folder };
}

/** The level sets the size of Edax's table, so its process starts with the first search, and again for another level. */
export class EdaxPlayer implements Player {
  readonly name: string;
  readonly #follower = new Follower();
  #running?: Promise<Running>;
  #isClosed = false;

  constructor(private readonly settings: EdaxSettings) {
    this.name = settings.name;
  }

  async newGame(): Promise<void> {}

  async search(request: SearchRequest): Promise<SearchResult> {
    const { path, timeout = DEFAULT_TIMEOUT_SECONDS } = this.settings;
    const [board, level] = [this.#follower.follow(request), request.limit.depth!];
    if ((await this.#running)?.level !== level) await this.#stop();
    if (this.#isClosed) throw new IgnError('ENGINE_CLOSED', `${path}: the engine was closed`, { kind: 'failure' });
    const { engine } = await (this.#running ??= startEdax(this.settings, level));
    let hint: string[] = [];
    await engine.ask(`setboard ${board}\nhint 1`, 1000 * timeout, (line) => (hint = HINT.exec(line) ?? []).length > 0);
    const [, depth, score, move] = hint;
    if (Math.abs(Number(score)) > 64) {
      throw new IgnError('ENGINE_ILLEGAL_MOVE', `${path}: answered ${move} with ${score} for ${board}`, {
        kind: 'failure',
      });
    }
    // A search that reaches the end of the game is as deep as there are squares, whatever the level.
    return { move, score: { unit: 'cp', value: Number(score) }, depth: +depth < board.empties ? +depth : undefined };
  }

  close(): Promise<void> {
    this.#isClosed = true;
    return this.#stop();
  }

  async #stop(): Promise<void> {
    const running = await this.#running?.catch(() => undefined);
    await running?.engine.close();
    this.#running = undefined;
    if (running) await rm(running.folder, { recursive: true, force: true });
  }
}

/**
 * At level 1, Edax's score is exactly the net's value after its move, early in a game, while no stable discs bound it.
 * The file does not say its K, so an Edax built without the FM or for another K loads it and gives other values.
 */
export async function tryEdaxNet(
  player: Player,
  net: EvalFile,
  netName: string,
  { signal }: TaskOptions,
): Promise<NetTrial> {
  const [random, follower] = [new Random(1), new Follower()];
  const samples: { score: number; leaf: Board }[] = [];
  try {
    while (samples.length < TRIAL_POSITIONS) {
      signal?.throwIfAborted();
      const { moves, isOver } = randomMoves(8 + random.below(16), random);
      if (isOver) continue;
      const request = { fen: reversiRules.start, moves, limit: { depth: 1 } };
      const { move, score } = await player.search(request);
      const board = follower.follow(request);
      samples.push({ score: score!.value, leaf: board.play(parseSquare(move!)!) ?? board });
    }
  } finally {
    await player.close();
  }
  const misses = (valueOf: (board: Board) => number): number =>
    samples.filter(({ score, leaf }) => score !== -discScore(valueOf(leaf))).length;
  const [whole, linear] = [misses((board) => net.raw(board)), misses((board) => net.linear(board))];
  if (whole <= TRIAL_POSITIONS / 16 && whole <= linear) return { verdict: 'confirmed', scoreUnit: 1 };
  const cause =
    linear < whole && linear <= TRIAL_POSITIONS / 16
      ? 'it uses only the linear part, so it was built without the FM'
      : `it may be built for another K than ${net.width}`;
  return { verdict: 'refuted', doubt: `the scores of ${player.name} are not those of ${netName}: ${cause}` };
}
