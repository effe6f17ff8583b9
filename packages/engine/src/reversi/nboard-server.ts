import { IgnError } from '@ign-train/base';
import { squareName, type Board } from '@ign-train/reversi';
import { parseSquare, parseGgf, usualSolve } from '@ign-train/reversi/internal';
import { BUILTIN_NAME } from './player.js';
import type { EngineLimit, Session } from './session.js';

const USUAL_DEPTH = 6;
/** A search cannot be interrupted, and NBoard offers depths that this one would never reach. */
const USUAL_MOVE_TIME_MS = 10_000;
const MAX_DEPTH = 60;

const nameOf = (move?: number): string => (move === undefined ? 'PA' : squareName(move).toUpperCase());

/** Gives a function that answers one line of the NBoard protocol, version 2. */
export function nboardServer(session: Session, write: (text: string) => void): (line: string) => void {
  let depth = session.limit.depth ?? USUAL_DEPTH;
  const limit = (): Required<EngineLimit> => ({
    depth,
    moveTime: session.limit.moveTime ?? USUAL_MOVE_TIME_MS,
    solve: session.limit.solve ?? usualSolve(depth),
  });

  function setGame(text: string): void {
    const { start, moves = [] } = parseGgf(text);
    session.boards = [start];
    for (const move of moves) {
      if (!session.board.canMove()) session.play(undefined);
      session.play(move);
    }
    if (/[BW]\[(pa|ps|pass)[^\]]*\]\s*;\)\s*$/i.test(text)) session.play(undefined);
  }

  function move(text: string): void {
    const [name] = text.trim().split(/[\s/]/);
    const isPass = /^(pa|ps|pass)$/i.test(name);
    // Some programs leave a forced pass out.
    if (session.play(isPass ? undefined : (parseSquare(name) ?? -1), isPass ? undefined : session.board.nextTurn()))
      return;
    throw new IgnError('ILLEGAL_MOVE', `${JSON.stringify(name.slice(0, 20))} is not legal here`);
  }

  function go(): void {
    const started = performance.now();
    const { move, score } = session.think(session.board, limit());
    write(`=== ${nameOf(move)}/${score.toFixed(2)}/${((performance.now() - started) / 1000).toFixed(2)}`);
  }

  function hint(count: number): void {
    const { board } = session;
    const { solve, moveTime } = limit();
    const moves = board.moves();
    const isExact = board.empties <= solve;
    // One ply less than `go`, since the move has been made.
    const reply = { depth: Math.max(1, depth - 1), solve: solve - 1, moveTime: moveTime / moves.length };
    const lines = moves.map((move) => {
      const { score, depth: reached } = session.think(board.play(move)!, reply);
      return { move, score: 0 - score, depth: isExact ? '100%' : reached + 1 };
    });
    for (const line of lines.sort((a, b) => b.score - a.score).slice(0, count))
      write(`search ${nameOf(line.move)} ${line.score.toFixed(2)} 0 ${line.depth}`);
  }

  function analyse(): void {
    const { moveTime, ...rest } = limit();
    const valueOf = (board: Board): number => session.think(board, { ...rest, moveTime: moveTime / 10 }).score;
    for (const [made, board] of [...session.boards.entries()].reverse())
      write(`analysis ${made} ${valueOf(board).toFixed(2)}`);
  }

  function thinking(work: () => void): void {
    write('status thinking');
    work();
    write('status');
  }

  const commands: Record<string, (rest: string) => void> = {
    nboard: () => write(`set myname ${BUILTIN_NAME}`),
    depth: (text) => void (depth = Math.min(MAX_DEPTH, Math.max(1, parseInt(text) || depth))),
    game: setGame,
    move,
    go: () => thinking(go),
    hint: (text) => thinking(() => hint(parseInt(text) || 1)),
    analyze: () => thinking(analyse),
    ping: (text) => write(`pong ${text}`),
    learn: () => write('learned'),
  };

  return (line) => {
    const [, name, rest] = /^\s*(?:set\s+)?(\S*)\s*(.*?)\s*$/s.exec(line)!;
    try {
      // The protocol has an engine pass over what it does not know.
      if (Object.hasOwn(commands, name)) commands[name](rest);
    } catch (error) {
      if (!(error instanceof IgnError)) throw error;
      write(`status ${name}: ${error.message}`);
    }
  };
}
