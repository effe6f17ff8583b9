// Drives a real Edax, or Edax FM, through its console commands.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { IgnError } from '@ign-train/base';
import { launch, EngineProcess } from '@ign-train/play/internal';
import type { Player, SearchLimit, SearchRequest, SearchResult } from '@ign-train/play';
import type { Board } from '../board/board.js';
import { Follower, pliesOf } from '../play/rules.js';
import { timeFor } from '../play/time.js';
import { patienceMs, type Program } from './program.js';

/** Depth, perhaps with a certainty; score; time, nodes and speed; then the best line. */
const HINT = /^>*\s*(\d+)(?:@\d+%)?\s+[<>?]?([+-]\d+)\s[\s\d:.]*([a-h][1-8])/i;
const VERSION_TIMEOUT_MS = 10_000;
/** At this level Edax deepens until it has solved the game. */
const TOP_LEVEL = 60;
const TABLE_BITS_ON_TIME = 20;
const MS_BETWEEN_STOPS = 5;

/**
 * Edax reads an `edax.ini` in its working folder, so it gets an empty one. A script that starts it may go to another,
 * and so whatever in that file would change a search is also set back on the command line, which Edax reads later.
 */
const USUAL_OPTIONS = {
  ...{ 'n-tasks': 1, 'book-usage': 'off', ponder: 'off', mode: 3, verbose: 0, width: 80, 'auto-quit': 'off' },
  ...{ 'auto-start': 'off', 'auto-store': 'off', repeat: 0, alpha: -64, beta: 64, 'probcut-d': 0.25, nps: 0 },
  ...{ 'inc-pvnode-sort-depth': 0, 'inc-cutnode-sort-depth': -2, 'inc-allnode-sort-depth': -3 },
  // A thousand years mean no clock.
  'game-time': '8766000:0:0',
};

/** At this level, Edax is exact from this many empty squares, if not sooner. */
export const edaxSolves = (level: number): number => 2 * Math.min(level, 10);

const newFolder = (): Promise<string> => mkdtemp(join(tmpdir(), 'ign-train-edax-'));
const removeFolder = (folder: string): Promise<void> => rm(folder, { recursive: true, force: true });

/** Such as `Edax 4.6`. Undefined for another program. */
export async function edaxName(path: string): Promise<string | undefined> {
  const cwd = await newFolder();
  const { child, kill } = launch(path, ['-version', '-help'], { cwd, stdio: ['ignore', 'pipe', 'pipe'] });
  const timer = setTimeout(kill, VERSION_TIMEOUT_MS);
  let output = '';
  for (const pipe of [child.stdout, child.stderr])
    pipe?.on('data', (bytes) => output.length < 1 << 16 && (output += bytes));
  await new Promise((ended) => child.once('close', ended).once('error', ended));
  clearTimeout(timer);
  await removeFolder(cwd);
  const version = /Edax\b.*\bversion (\S+)/.exec(output)?.[1];
  return version && `Edax ${version}`;
}

export interface EdaxSettings extends Program {
  /** The path of its eval.dat. */
  net: string;
}

interface Running {
  engine: EngineProcess;
  folder: string;
}

/** As it starts, Edax searches the first position at its level, for its book. */
const startingLevel = (depth = 1): number => Math.min(depth, 10);

async function startEdax({ path, net }: EdaxSettings, { depth, solve = 0 }: SearchLimit): Promise<Running> {
  const folder = await newFolder();
  const options = {
    ...USUAL_OPTIONS,
    'eval-file': resolve(net),
    level: startingLevel(depth),
    // At a fixed level the table is cleared for each position, so a shallow search wants a small one.
    'hash-table-size': depth ? Math.min(22, 10 + Math.max(depth, solve >> 1)) : TABLE_BITS_ON_TIME,
    // It writes an opening book even when told not to use one.
    'book-file': join(folder, 'book.dat'),
    echo: depth ? 'off' : 'on',
  };
  const args = Object.entries(options).flatMap(([name, value]) => [`-${name}`, String(value)]);
  try {
    return { engine: await EngineProcess.start(path, args, folder), folder };
  } catch (error) {
    await removeFolder(folder);
    throw error;
  }
}

/** The limit sets the size of Edax's table, so its process starts with `prepare` or the first search. */
export class EdaxPlayer implements Player {
  readonly name: string;
  readonly #follower = new Follower();
  #running?: Promise<Running>;
  #level?: number;
  /** On time: the commands that gave Edax's board. They are not repeated, so that it keeps its table through a game. */
  #known: string[] = [];
  #markers = 0;
  #isClosed = false;

  constructor(private readonly settings: EdaxSettings) {
    this.name = settings.name;
  }

  async prepare(limit: SearchLimit): Promise<void> {
    const { engine } = await this.#start(limit);
    // Loading the net is not to be paid for from the clock.
    const marker = this.#newMarker();
    if (!limit.depth) await engine.ask(marker, patienceMs(this.settings, limit), (line) => line.endsWith(marker));
  }

  async newGame(): Promise<void> {
    this.#known = [];
  }

  async search(request: SearchRequest): Promise<SearchResult> {
    const { limit } = request;
    const board = this.#follower.follow(request);
    const { engine } = await this.#start(limit);
    const isTimed = !limit.depth;
    const hint = isTimed ? await this.#onTime(engine, request, board) : await this.#atLevel(engine, board, limit);
    const [depth, score, move] = [Number(hint[1]), Number(hint[2]), hint[3]];
    if (Math.abs(score) > 64) {
      if (isTimed) return { move };
      const message = `${this.settings.path}: answered ${move} with ${hint[2]} for ${board}`;
      throw new IgnError('ENGINE_ILLEGAL_MOVE', message, { kind: 'failure' });
    }
    // A search that reaches the end of the game is as deep as there are squares, whatever the level.
    return { move, score: { unit: 'cp', value: score || 0 }, depth: depth < board.empties ? depth : undefined };
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    const running = await this.#running?.catch(() => undefined);
    await running?.engine.close();
    if (running) await removeFolder(running.folder);
  }

  async #start(limit: SearchLimit): Promise<Running> {
    if (this.#isClosed)
      throw new IgnError('ENGINE_CLOSED', `${this.settings.path}: the engine was closed`, { kind: 'failure' });
    this.#level ??= startingLevel(limit.depth);
    return (this.#running ??= startEdax(this.settings, limit));
  }

  /** A command that does no harm, and whose echo tells how far Edax has read. */
  #newMarker(): string {
    return `name marker-${++this.#markers}`;
  }

  #levelCommands(level: number): string[] {
    return level === this.#level ? [] : [`level ${(this.#level = level)}`];
  }

  async #atLevel(engine: EngineProcess, board: Board, limit: SearchLimit): Promise<string[]> {
    const { depth, solve = 0 } = limit;
    const level = board.empties <= solve && board.empties > edaxSolves(depth!) ? TOP_LEVEL : depth!;
    const commands = [...this.#levelCommands(level), `setboard ${board}`, 'hint 1'].join('\n');
    let hint: string[] = [];
    this.#known = [];
    await engine.ask(commands, patienceMs(this.settings, limit), (line) => (hint = HINT.exec(line) ?? []).length > 0);
    if (level === depth || (Number(hint[1]) >= board.empties && !/[@<?]|\s>/.test(hint[0]))) return hint;
    const message = `${this.settings.path}: did not solve ${board} exactly, but answered "${hint[0]}"`;
    throw new IgnError('ENGINE_ILLEGAL_MOVE', message, { kind: 'failure' });
  }

  /**
   * Edax's own clock knows no move shorter than a tenth of a second, and no increment. So it searches with no limit, and
   * is stopped. A `stop` also discards the commands that Edax has not begun: it waits for the echo of a marker, and where
   * it still overtakes the search, that is asked for again.
   */
  async #onTime(engine: EngineProcess, request: SearchRequest, board: Board): Promise<string[]> {
    const milliseconds = timeFor(board, request.limit)!;
    const game = [`setboard ${request.fen}`, ...pliesOf(request).map(({ move = 'ps' }) => move)];
    const goesOn = this.#known.every((command, at) => command === game[at]);
    let commands = [...this.#levelCommands(TOP_LEVEL), ...game.slice(goesOn ? this.#known.length : 0)];
    this.#known = game;
    for (; ; commands = []) {
      const [marker, due] = [this.#newMarker(), performance.now() + milliseconds];
      let [timer, hint]: [NodeJS.Timeout?, string[]?] = [];
      const stop = (): void => {
        engine.send('stop');
        timer = setTimeout(stop, MS_BETWEEN_STOPS);
      };
      const hear = (line: string): boolean => {
        if (line.endsWith(marker)) timer = setTimeout(stop, due - performance.now());
        return !!timer && (!!(hint = HINT.exec(line) ?? undefined) || line.endsWith(' stop'));
      };
      await engine
        .ask([...commands, marker, 'hint 1'].join('\n'), patienceMs(this.settings, request.limit), hear)
        .finally(() => clearTimeout(timer));
      if (hint) return hint;
    }
  }
}
