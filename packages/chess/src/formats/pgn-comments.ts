// The kinds of comment that hold a score.
import { IgnError } from '@ign-train/base';
import type { PgnMove } from './pgn-games.js';
import { decimal, plainInteger } from './text.js';

/** A score as a comment has it. */
export interface Written {
  sign: string;
  size: number;
  /** The mark of a mate: `#` counts moves, and `M` mostly plies. */
  mate?: string;
  decimals: number;
  depth?: number;
  /** A line of play stands before it. */
  afterLine?: boolean;
}

/** Four groups: a sign, a mate's mark, a sign after that, and a number. */
const VALUE = String.raw`([+-]?)(?:([M#])([+-]?))?(\d{1,9}(?:[.,]\d{1,20})?|[.,]\d{1,20})`;
/** `+0.35/12 0.5s` from cutechess and fastchess, `+0.35 12/20 …` from OpenBench, `35/12 20ms` from c-chess-cli. */
const ENGINE = new RegExp(String.raw`^ *(\([^)]*\) *)?${VALUE}(?:/(\d+)| (\d+)/\d+)?(?![^\s,;/])`);
/** TCEC's `wv=0.35` is White's, and its `ev=` the mover's. */
const WHITES_KEY = new RegExp(String.raw`\bwv= ?${VALUE}(?![^\s,])`);
const MOVERS_KEY = new RegExp(String.raw`\bev= ?${VALUE}(?![^\s,])`);
/** Lichess's `[%eval 0.35]` or `[%eval 0.35,20]`, and ChessBase's `[%eval 35,20]`. */
const COMMAND = /\[%eval +()(#?)([+-]?)(\d*\.\d+|\d+,\d+(?=,)|\d+)(?:, ?(\d+))? *\]/;
const ANY_COMMAND = /\[%[^[\]]*\]/g;
/** What follows a score when a program wrote it: times, counts and lines, but no sentence and no year. */
const FIGURES = /^(?!\/\d{4})[\s,;/]*(?:$|\d[\d.,:/]{0,20}[a-zA-Z]{0,3}(?![^\s,;])(?! [a-z]{4})|\(|\w+=)/;
const LOOKS_LIKE_SCORE =
  /\[%ev(al|p)?\b|\b(eval\w{0,9}|score|cp|mate|[we]v)\W{1,3}[M#]?\d|(^|[\s(:=])[+-][M#]?\d|\d[.,]\d{1,9}\/\d\d?(?!\d| [a-z]{2})|^\s*(\d+\/\d+|\d+[.,]\d+)\s*$/i;
/** A book move, or the time for a move and perhaps how the game ended. */
const NO_SCORE = /^\s*(book\b|(\([^)\d][^)]*\)\s*)?\(?(\d+|[\d.,]+ ?(m?s|sec\w*)|\d+(:[\d.]+)+)\)?\s*($|, ))/i;
const BARE_DECIMAL = /^\s*(\([^)]*\)\s*)?\d+[.,]\d+\s*($|, )/;
const MAX_WILDCARDS = 3;

/** From the groups of `VALUE`, which start at `at`. */
function writtenIn(match: RegExpExecArray, at: number, depth?: string): Written {
  const number = match[at + 3];
  const point = Math.max(number.indexOf('.'), number.indexOf(','));
  const decimals = point < 0 ? 0 : number.length - point - 1;
  const digits = point < 0 ? number : number.slice(0, point) + number.slice(point + 1);
  return {
    sign: match[at] || (match[at + 2] ?? ''),
    size: decimals === 2 && digits.length <= 9 ? plainInteger(digits) / 100 : decimal(number),
    mate: match[at + 1] || undefined,
    decimals,
    depth: depth === undefined ? undefined : plainInteger(depth),
    afterLine: false,
  };
}

/** By the start of their comments. What one comment leaves in doubt, the others of the game settle. */
export function engineScores(moves: PgnMove[]): (Written | undefined)[] {
  const doubtful: number[] = [];
  const found = moves.map(({ comment }, ply) => {
    const text = comment.includes('[%') ? comment.replace(ANY_COMMAND, ' ') : comment;
    const match = ENGINE.exec(text);
    if (!match) return undefined;
    const written = writtenIn(match, 2, match[6] ?? match[7]);
    const { sign, mate, decimals, depth } = written;
    const isWhole = decimals === 0;
    written.afterLine = match[1] !== undefined;
    const hasHundredths = decimals === 2;
    // No sentence starts so.
    if (sign && (hasHundredths || mate === 'M')) return written;
    const rest = text.slice(match[0].length);
    if (!FIGURES.test(rest) || (depth === undefined && (mate ? mate === '#' : isWhole))) return undefined;
    const isSure = mate || (depth === undefined ? sign : sign || hasHundredths || /^ \d+ms/.test(rest));
    if (!isSure) doubtful.push(ply);
    return written;
  });
  if (doubtful.length === 0) return found;

  // `1/2` may be the standings, and a bare `0.25` the time for the move.
  const all = found.filter((written) => written !== undefined);
  const hasSure = all.length > doubtful.length;
  const isProgram = hasSure || (all.length >= 2 && 4 * all.length >= moves.length);
  const areBare = hasSure && all.every(({ depth }) => depth === undefined);
  const hasPlus = all.some(({ sign }) => sign === '+');
  for (const ply of doubtful) {
    const { depth, size } = found[ply]!;
    if (!(depth === undefined ? areBare && (size === 0 || !hasPlus) : isProgram)) found[ply] = undefined;
  }
  return found;
}

export function keyedScore(comment: string): Written | undefined {
  const match = comment.includes('v=') && (comment.includes('wv=') ? WHITES_KEY : MOVERS_KEY).exec(comment);
  return match ? writtenIn(match, 1) : undefined;
}

export function commandScore(comment = ''): Written | undefined {
  const match = comment.includes('[%eval') && COMMAND.exec(comment);
  return match ? writtenIn(match, 1, match[5]) : undefined;
}

let given: { pattern: string; expression: RegExp } | undefined;

/** `eval *:<pawns>`: any text, with `<pawns>` or `<cp>` for the score, and `*` for part of a word. */
export function commentExpression(pattern: string): RegExp {
  const parts = pattern.trim().split(/<pawns>|<cp>/);
  if (parts.length !== 2 || pattern.split('*').length > MAX_WILDCARDS + 1) {
    const form = `text with one <pawns> or <cp> for the score, and up to ${MAX_WILDCARDS} * for what varies`;
    throw new IgnError('BAD_ARGUMENT', `--comments takes none, or ${form}`);
  }
  const [before, after] = parts.map((part) =>
    part
      .replace(/[^\w\s*]/g, '\\$&')
      .replace(/\s+/g, ' +')
      .replaceAll('*', '\\S{0,16}?'),
  );
  return new RegExp(`${before ? '(?:^|(?<=\\W))' : '^ *'}${before}${VALUE}(?![\\d.]\\d|\\d)${after}`);
}

export function givenScore(pattern: string, comment: string): Written | undefined {
  if (given?.pattern !== pattern) given = { pattern, expression: commentExpression(pattern) };
  const match = given.expression.exec(comment);
  return match ? writtenIn(match, 1) : undefined;
}

/** The moves whose comments were not read, and may hold a score: they look like one, or have one shape with figures. */
export function unreadComments(moves: PgnMove[], isRead: (ply: number) => boolean): PgnMove[] {
  const hasScores = moves.some((_, ply) => isRead(ply));
  const unread: PgnMove[] = [];
  const byShape = new Map<string, PgnMove[]>();
  for (const [ply, move] of moves.entries()) {
    if (move.comment === '' || isRead(ply)) continue;
    const text = move.comment.replace(/\[%(clk|emt|timestamp|c[as]l|c_\w+) [^[\]]*\]/g, '');
    if (!/\d/.test(text) || NO_SCORE.test(text) || (hasScores && BARE_DECIMAL.test(text))) continue;
    const shape = text.replace(/[+-]?\d+/g, '0');
    if (LOOKS_LIKE_SCORE.test(text)) unread.push(move);
    else if (!byShape.has(shape)) byShape.set(shape, [move]);
    else byShape.get(shape)!.push(move);
  }
  const alike = hasScores
    ? []
    : [...byShape.values()].filter(({ length }) => length >= 2 && 3 * length >= moves.length);
  return [...unread, ...alike.flat()];
}
