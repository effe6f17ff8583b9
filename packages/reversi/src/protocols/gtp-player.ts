// An opponent that speaks the Go Text Protocol, as GRhino, Edax and Egaroucid do for Reversi.
import { IgnError } from '@ign-train/base';
import type { EngineProcess, Player, SearchRequest, SearchResult } from '@ign-train/play/internal';
import { squareName } from '../board/board.js';
import { Follower, pliesOf, reversiRules } from '../play/rules.js';
import { clockOf } from '../play/time.js';
import { patienceMs, type Program } from './program.js';

const COLOURS = ['black', 'white'];
const REPLY = /^([=?])\d*\s*(.*)$/;

interface Reply {
  isSuccess: boolean;
  text: string;
}

/** The first line of each command's reply. */
export async function askGtp(engine: EngineProcess, commands: string[], timeoutMs: number): Promise<Reply[]> {
  const replies: Reply[] = [];
  await engine.ask(commands.join('\n'), timeoutMs, (line) => {
    const [, sign, text] = REPLY.exec(line) ?? [];
    return !!sign && replies.push({ isSuccess: sign === '=', text }) === commands.length;
  });
  return replies;
}

/** Not every engine has a clock, and those that pass by themselves refuse to be told of a pass. */
const mayFail = (command: string): boolean => /^time_|^boardsize| pass$/.test(command);

export class GtpPlayer implements Player {
  readonly name: string;
  readonly #follower = new Follower();
  /** The `play` commands that give the engine's board. Undefined before a game. */
  #known?: string[];

  constructor(
    private readonly program: Program,
    private readonly engine: EngineProcess,
  ) {
    this.name = program.name;
  }

  async newGame(): Promise<void> {
    await this.#run(['boardsize 8', 'clear_board'], patienceMs(this.program));
    this.#known = [];
  }

  async search(request: SearchRequest): Promise<SearchResult> {
    if (request.fen !== reversiRules.start) {
      const advice = 'GTP cannot set up a position, so it needs a book of moves from the usual start';
      throw new IgnError('BAD_BOOK', `${this.program.path}: ${advice}`);
    }
    const board = this.#follower.follow(request);
    const plays = pliesOf(request).map(({ side, move = 'pass' }) => `play ${COLOURS[side]} ${move}`);
    if (!this.#known?.every((command, at) => command === plays[at])) await this.newGame();
    const commands = plays.slice(this.#known!.length);
    const colour = COLOURS[board.side];
    const { clock, moveTimeMs } = request.limit;
    const isFirst = this.#known!.length === 0;
    if (moveTimeMs !== undefined && isFirst) commands.push(`time_settings 0 ${moveTimeMs / 1000} 1`);
    if (clock) {
      const seconds = Math.max(1, Math.floor(clockOf(board, clock)[0] / 1000));
      commands.push(...(isFirst ? [`time_settings ${seconds} 0 0`] : []), `time_left ${colour} ${seconds} 0`);
    }
    const answer = await this.#run([...commands, `genmove ${colour}`], patienceMs(this.program, request.limit));
    const move = answer.toLowerCase();
    if (move === 'resign') return { move: squareName(board.moves()[0]), resigns: true };
    this.#known = [...plays, `play ${colour} ${move}`];
    return { move };
  }

  close(): Promise<void> {
    return this.engine.close();
  }

  /** Gives the last reply. */
  async #run(commands: string[], timeoutMs: number): Promise<string> {
    const replies = await askGtp(this.engine, commands, timeoutMs);
    const refused = replies.findIndex(({ isSuccess }, at) => !isSuccess && !mayFail(commands[at]));
    if (refused < 0) return replies.at(-1)!.text;
    const cause = `refused "${commands[refused]}": ${JSON.stringify(replies[refused].text.slice(0, 100))}`;
    throw new IgnError('ENGINE_ILLEGAL_MOVE', `${this.program.path}: the engine ${cause}`, { kind: 'failure' });
  }
}
