import { Board, squareName } from '@ign-train/reversi';
import { parseSquare, BLACK, timeFor, WHITE } from '@ign-train/reversi/internal';
import { BUILTIN_NAME } from './player.js';
import type { Session } from './session.js';

const USUAL_MOVE_TIME_MS = 1000;
/** Kept back from the clock, for the way to the other program. */
const OVERHEAD_MS = 50;

class Refusal extends Error {}

function refuse(cause: string): never {
  throw new Refusal(cause);
}

const sideOf = (word = ''): number =>
  /^b(lack)?$/i.test(word) ? BLACK : /^w(hite)?$/i.test(word) ? WHITE : refuse('syntax error');
const countOf = (word = ''): number => (/^\d*\.?\d+$/.test(word) ? Number(word) : refuse('syntax error'));

/** A side's time: `ms` for the next `moves`, or for the rest of the game where that is 0. */
interface Period {
  ms: number;
  moves: number;
}

/** Gives a function that answers one line of GTP, version 2. */
export function gtpServer(session: Session, write: (text: string) => void): (line: string) => void {
  let control: { main: Period; overtime: Period } | undefined;
  let periods: Period[] = [];
  const wind = (): void => void (periods = control ? [{ ...control.main }, { ...control.main }] : []);

  function think(board: Board): number | undefined {
    const period = periods[board.side];
    const { depth, moveTime = depth || period ? undefined : USUAL_MOVE_TIME_MS } = session.limit;
    const overtime = control?.overtime;
    if (period && overtime?.moves && period.ms <= 0) Object.assign(period, overtime);
    const ms = Math.max(1, (period?.ms ?? 0) - OVERHEAD_MS);
    const clock = { whiteMs: ms, blackMs: ms, whiteIncrementMs: 0, blackIncrementMs: 0 };
    const share = period && (period.moves ? ms / period.moves : timeFor(board, { clock }));
    const started = performance.now();
    const limits = [moveTime, share].filter((time) => time !== undefined);
    const { move } = session.think(board, {
      ...session.limit,
      moveTime: limits.length ? Math.min(...limits) : undefined,
    });
    if (period) period.ms = period.moves && --period.moves === 0 ? 0 : period.ms - (performance.now() - started);
    return move;
  }

  function generate(colour: string, plays: boolean): string {
    const board = session.turnOf(sideOf(colour));
    if (!board) return session.board.pass().canMove() ? refuse("it is the other side's turn") : 'pass';
    const move = board.canMove() ? think(board) : undefined;
    if (plays) session.play(move, board);
    return move === undefined ? 'pass' : squareName(move).toUpperCase();
  }

  function showBoard(): string {
    const rows = session.board.toString().slice(0, 64).replaceAll('-', '.').match(/.{8}/g)!;
    return ['', '  a b c d e f g h', ...rows.map((row, rank) => `${rank + 1} ${[...row].join(' ')}`)].join('\n');
  }

  const commands: Record<string, (...words: string[]) => string | void> = {
    protocol_version: () => '2',
    name: () => BUILTIN_NAME.split(' ')[0],
    version: () => BUILTIN_NAME.split(' ')[1],
    known_command: (name) => String(Object.hasOwn(commands, name)),
    list_commands: () => Object.keys(commands).join('\n'),
    quit() {},
    list_games: () => 'Othello',
    set_game: (name = '') => (/^(othello|reversi)$/i.test(name) ? '' : refuse('unsupported game')),
    boardsize: (size) => (countOf(size) === 8 ? '' : refuse('unacceptable size')),
    komi: (discs) => (Number(discs) === 0 ? '' : refuse('komi is not supported')),
    clear_board() {
      session.boards = [Board.start];
      wind();
    },
    play(colour, vertex = '') {
      const board = session.turnOf(sideOf(colour));
      const square = /^(pass|pa|ps)$/i.test(vertex) ? undefined : (parseSquare(vertex) ?? refuse('syntax error'));
      if (!board || !session.play(square, board)) refuse('illegal move');
    },
    genmove: (colour) => generate(colour, true),
    reg_genmove: (colour) => generate(colour, false),
    undo: () => void (session.boards.length > 1 ? session.boards.pop() : refuse('cannot undo')),
    time_settings(...words) {
      const [main, seconds, moves] = [0, 1, 2].map((at) => countOf(words[at]));
      // Overtime for no moves is how GTP says that there is no clock.
      control =
        seconds > 0 && moves === 0
          ? undefined
          : { main: { ms: 1000 * main, moves: 0 }, overtime: { ms: 1000 * seconds, moves } };
      wind();
    },
    time_left: (colour, seconds, moves = '0') =>
      void (periods[sideOf(colour)] = { ms: 1000 * countOf(seconds), moves: countOf(moves) }),
    final_score() {
      if (session.board.nextTurn()) refuse('cannot score');
      return session.lead === 0 ? '0' : `${session.lead > 0 ? 'B' : 'W'}+${Math.abs(session.lead)}`;
    },
    showboard: showBoard,
  };

  return (line) => {
    const words = line.replace(/#.*/, '').trim().split(/\s+/);
    const id = /^\d+$/.test(words[0]) ? words.shift() : '';
    const [name, ...rest] = words;
    if (!name && !id) return;
    try {
      const answer = Object.hasOwn(commands, name) ? commands[name](...rest) : refuse('unknown command');
      write(`=${id} ${answer ?? ''}\n`);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      write(`?${id} ${error.message}\n`);
    }
  };
}
