// The engine's side of UCI as text: what the GUI's commands mean, and how results are written.
import { IgnError } from '@ign-train/base';
import { START_FEN } from '@ign-train/chess';
import type { Game } from '../game.js';
import type { Report } from '../search-order.js';
import type { Limit } from '@ign-train/chess/portable';

export function refuse(message: string): never {
  throw new IgnError('BAD_UCI_COMMAND', message);
}

export function wholeNumber(name: string, text: string | undefined, min = -Infinity, max = Infinity): number {
  const value = /^[-+]?\d+$/.test(text ?? '') ? Number(text) : NaN;
  if (value >= min && value <= max) return value;
  return refuse(`${name} needs a whole number${max < Infinity ? ` from ${min} to ${max}` : ''}`);
}

export function truth(name: string, text: string): boolean {
  return /^(true|false)$/i.test(text) ? /true/i.test(text) : refuse(`${name} needs true or false`);
}

export function parsePosition(words: string[]): Game {
  const end = words.includes('moves') ? words.indexOf('moves') : words.length;
  if (words[0] !== 'startpos' && words[0] !== 'fen') refuse('position needs "startpos" or "fen"');
  return { fen: words[0] === 'fen' ? words.slice(1, end).join(' ') : START_FEN, moves: words.slice(end + 1) };
}

export interface Go {
  limit: Limit;
  rootMoves: string[];
  /** The move must not be given before `stop`. */
  untilStopped: boolean;
  perft?: number;
}

const MAX_PERFT_DEPTH = 20;

export function parseGo(words: string[]): Go {
  const number = (name: string, min?: number, max?: number): number | undefined =>
    words.includes(name) ? wholeNumber(name, words[words.indexOf(name) + 1], min, max) : undefined;
  const whiteMs = number('wtime');
  const blackMs = number('btime');
  const anyMs = whiteMs ?? blackMs;
  const limit: Limit = {
    depth: number('depth'),
    nodes: number('nodes'),
    moveTimeMs: number('movetime'),
    mate: number('mate'),
    clock:
      anyMs === undefined
        ? undefined
        : {
            whiteMs: whiteMs ?? anyMs,
            blackMs: blackMs ?? anyMs,
            whiteIncrementMs: number('winc') ?? 0,
            blackIncrementMs: number('binc') ?? 0,
          },
  };
  const isUnlimited = Object.values(limit).every((value) => value === undefined);
  const afterSearchMoves = words.includes('searchmoves') ? words.slice(words.indexOf('searchmoves')) : [];
  return {
    limit: { ...limit, movesToGo: number('movestogo') },
    rootMoves: afterSearchMoves.filter((word) => /^([a-h][1-8]){2}/i.test(word)),
    untilStopped: isUnlimited || words.includes('infinite') || words.includes('ponder'),
    perft: number('perft', 1, MAX_PERFT_DEPTH),
  };
}

/** `text` follows the word `setoption`. A value keeps its inner spaces, as it may be a path. */
export function parseSetOption(text: string): { name: string; value: string } {
  const [, name, value = ''] =
    /^name\s+(.+?)(?:\s+value(?:\s+(.*))?)?$/i.exec(text) ?? refuse('setoption needs a name');
  return { name, value };
}

/** The UCI options that change only what a tree search reports. */
export interface Display {
  MultiPV: number;
  UCI_ShowWDL: boolean;
  /** A line's `nodes` are its move's visits, for GUIs that show no `visits`. */
  PerPVCounters: boolean;
}

function inPermille([win, draw]: number[]): string {
  const [wins, notLost] = [win, win + draw].map((chance) => Math.round(1000 * chance));
  return `${wins} ${notLost - wins} ${1000 - notLost}`;
}

export function infoLines(report: Report, display: Display): string[] {
  const { depth, deepestPly, score, nodes, timeMs, permilleFull = 0, line, lines } = report;
  if (line.length === 0) return [`info depth 0 score ${score.unit} ${score.value}`];
  const pace = `nps ${Math.round((1000 * nodes) / Math.max(timeMs, 1))} hashfull ${permilleFull} time ${Math.round(timeMs)}`;
  const head = `info depth ${depth} seldepth ${deepestPly}`;
  if (!lines) return [`${head} score ${score.unit} ${score.value} nodes ${nodes} ${pace} pv ${line.join(' ')}`];
  // All lines have one depth, as a GUI groups them by it.
  const shown = lines.slice(0, display.MultiPV).map(({ line, score, visits, wdl }, i) => {
    const chances = display.UCI_ShowWDL && wdl ? ` wdl ${inPermille(wdl)}` : '';
    const counts = `nodes ${display.PerPVCounters ? visits : nodes} ${pace} visits ${visits}`;
    return `${head} multipv ${i + 1} score ${score.unit} ${score.value}${chances} ${counts} pv ${line.join(' ')}`;
  });
  return [`info string visits ${lines.map(({ line, visits }) => `${line[0]}:${visits}`).join(' ')}`, ...shown];
}
