// Plays with a real Edax, or Edax FM, through its console commands.
import { IgnError } from '@ign-train/base';
import type { Player, SearchLimit, SearchRequest, SearchResult } from '@ign-train/play/internal';
import type { Board } from '../board/board.js';
import { Follower, pliesOf } from '../play/rules.js';
import { timeFor } from '../play/time.js';
import { EdaxProcess, edaxSolves, HINT, TOP_LEVEL, type EdaxSettings } from './edax-process.js';
import { patienceMs } from './program.js';

const MS_BETWEEN_STOPS = 5;

export class EdaxPlayer implements Player {
  readonly name: string;
  readonly #edax: EdaxProcess;
  readonly #follower = new Follower();
  /** On time: the commands that gave Edax's board. They are not repeated, so that it keeps its table through a game. */
  #known: string[] = [];
  #markers = 0;

  constructor(settings: EdaxSettings) {
    this.#edax = new EdaxProcess(settings);
    this.name = settings.name;
  }

  async prepare(limit: SearchLimit): Promise<void> {
    const engine = await this.#edax.engine(limit);
    if (limit.depth || limit.nodes) return;
    // Loading the net is not to be paid for from the clock.
    const marker = this.#newMarker();
    await engine.ask(marker, patienceMs(this.#edax.settings, limit), (line) => line.endsWith(marker));
  }

  async newGame(): Promise<void> {
    this.#known = [];
  }

  async search(request: SearchRequest): Promise<SearchResult> {
    const { limit } = request;
    const board = this.#follower.follow(request);
    const hint = await (limit.depth || limit.nodes ? this.#afresh(board, limit) : this.#onTime(request, board));
    const depth = Number(hint[1]);
    const score = Number(hint[2]);
    const move = hint[3];
    if (Math.abs(score) > 64) {
      // A search that was cut short may have no score.
      if (!limit.depth) return { move };
      const message = `${this.#edax.settings.path}: answered ${move} with ${hint[2]} for ${board}`;
      throw new IgnError('ENGINE_ILLEGAL_MOVE', message, { kind: 'failure' });
    }
    // A search that reaches the end of the game is as deep as there are squares, whatever the level.
    return { move, score: { unit: 'cp', value: score || 0 }, depth: depth < board.empties ? depth : undefined };
  }

  close(): Promise<void> {
    return this.#edax.close();
  }

  /** A command that does no harm, and whose echo tells how far Edax has read. */
  #newMarker(): string {
    return `name marker-${++this.#markers}`;
  }

  async #afresh(board: Board, limit: SearchLimit): Promise<string[]> {
    const { depth = TOP_LEVEL, solve = 0 } = limit;
    const level = board.empties <= solve && board.empties > edaxSolves(depth) ? TOP_LEVEL : depth;
    this.#known = [];
    const engine = await this.#edax.engine(limit);
    const commands = [...this.#edax.levelCommands(level, limit), `setboard ${board}`, 'hint 1'].join('\n');
    let hint: string[] = [];
    const hear = (line: string): boolean => (hint = HINT.exec(line) ?? []).length > 0;
    await engine.ask(commands, patienceMs(this.#edax.settings, limit), hear);
    if (level === depth || (Number(hint[1]) >= board.empties && !/[@<?]|\s>/.test(hint[0]))) return hint;
    const message = `${this.#edax.settings.path}: did not solve ${board} exactly, but answered "${hint[0]}"`;
    throw new IgnError('ENGINE_ILLEGAL_MOVE', message, { kind: 'failure' });
  }

  /**
   * Edax's own clock knows no move shorter than a tenth of a second, and no increment. So it searches with no limit, and
   * is stopped. A `stop` also discards the commands that Edax has not begun: it waits for the echo of a marker, and where
   * it still overtakes the search, that is asked for again.
   */
  async #onTime(request: SearchRequest, board: Board): Promise<string[]> {
    const engine = await this.#edax.engine(request.limit);
    const milliseconds = timeFor(board, request.limit)!;
    const game = [`setboard ${request.fen}`, ...pliesOf(request).map(({ move = 'ps' }) => move)];
    const goesOn = this.#known.every((command, at) => command === game[at]);
    let commands = [
      ...this.#edax.levelCommands(TOP_LEVEL, request.limit),
      ...game.slice(goesOn ? this.#known.length : 0),
    ];
    this.#known = game;
    for (; ; commands = []) {
      const marker = this.#newMarker();
      const due = performance.now() + milliseconds;
      let timer: NodeJS.Timeout | undefined;
      let hint: string[] | undefined;
      const stop = (): void => {
        engine.send('stop');
        timer = setTimeout(stop, MS_BETWEEN_STOPS);
      };
      const hear = (line: string): boolean => {
        if (line.endsWith(marker)) timer = setTimeout(stop, due - performance.now());
        return !!timer && (!!(hint = HINT.exec(line) ?? undefined) || line.endsWith(' stop'));
      };
      await engine
        .ask([...commands, marker, 'hint 1'].join('\n'), patienceMs(this.#edax.settings, request.limit), hear)
        .finally(() => clearTimeout(timer));
      if (hint) return hint;
    }
  }
}
