// The scores in a game's comments. One comment seldom shows its unit, or whether it is a score at all, so the game's
// comments are read together.
import { IgnError } from '@ign-train/base';
import { quote } from '@ign-train/base/internal';
import type { Basis, Side } from '@ign-train/core/internal';
import { MATE_SCORE, NO_SCORE } from '../data/columns.js';
import type { Reading } from './format.js';
import { commandScore, engineScores, givenScore, keyedScore, unreadComments, type Written } from './pgn-comments.js';
import type { PgnGame } from './pgn-games.js';
import { mateFor, scoreFor, type View } from './sides.js';
import { centipawns } from './text.js';

export interface GameScores {
  /** The mover's, before each move. */
  scores: number[];
  /** How each player's were taken. */
  sides: Side[];
  /** The players wrote them, and not one annotator. */
  areOwn: boolean;
}

type Comments = (Written | undefined)[];

/** A program comments on move after move, at least for one side. */
const isHabit = (count: number, { moves }: PgnGame): boolean => count > 0 && 3 * count >= moves.length;

function refuseComments({ input }: Reading, line: number | undefined, cause: string): never {
  throw new IgnError('BAD_LABELS', `${input.origin.path}: line ${line}: ${cause}`);
}

/**
 * Counted in plies, a mate that the mover gives is odd, and one that it suffers is even. Arena, which puts its line of
 * play first, counts moves.
 */
function countsMoves(comments: Comments, moverWins: (written: Written, ply: number) => boolean): boolean {
  return comments.some(
    (written, ply) => written?.mate && (written.afterLine || moverWins(written, ply) !== (written.size % 2 === 1)),
  );
}

/** c-chess-cli and ChessBase write no decimals. */
const areCentipawns = (comments: Comments): boolean =>
  !comments.some((written) => written && !written.mate && written.decimals > 0) &&
  comments.some((written) => written && (written.mate ? written.mate === 'M' && !written.sign : written.size > 0));

function scoresOf(comments: Comments, first: number, views: View[], inCentipawns: boolean): number[] {
  const sideAt = (ply: number): number => (first + ply) & 1;
  const moverWins = ({ sign }: Written, ply: number): boolean =>
    scoreFor(sideAt(ply), sign === '-' ? -1 : 1, views[sideAt(ply)]) > 0;
  const inMoves = inCentipawns || countsMoves(comments, moverWins);
  return comments.map((written, ply) => {
    // A book move is marked as a level score at depth 0.
    if (!written || (written.depth === 0 && written.size === 0)) return NO_SCORE;
    const { mate, sign, size } = written;
    const side = sideAt(ply);
    if (mate === '#' || (mate && inMoves)) return mateFor(side, sign !== '-', size, views[side]);
    const score = mate ? MATE_SCORE - Math.min(size, 999) : centipawns(inCentipawns ? size : 100 * size);
    return scoreFor(side, sign === '-' ? 0 - score : score, views[side]);
  });
}

function ownScores(
  reading: Reading,
  game: PgnGame,
  comments: Comments,
  usual: View,
  basis: Basis,
  inCentipawns: boolean,
): GameScores {
  const { scores: asked, whiteEngines = [] } = reading.asked;
  const given = ['white', 'black'].map((tag) => (whiteEngines.includes(game.tags.get(tag)!) ? 'white' : asked));
  const views = given.map((view) => view ?? usual);
  const sides = views.map((view, side): Side => ({ isMovers: view === 'mover', basis: given[side] ? 'flag' : basis }));
  return { scores: scoresOf(comments, reading.board.side, views, inCentipawns), sides, areOwn: true };
}

/** `[%eval]` after a move is White's, for the position that follows. The mover's is from the search that chose the move. */
function annotatedScores(reading: Reading, game: PgnGame, commands: Comments, lines: Comments): GameScores {
  const asked = reading.asked.scores;
  const inCentipawns = areCentipawns([...commands, ...lines]);
  if (inCentipawns && !asked) {
    const cause = '[%eval] in centipawns is written from either side; --white-scores or --mover-scores says which';
    refuseComments(reading, game.place.line, cause);
  }
  const comments = lines.map((line, ply) => commands[asked === 'mover' ? ply : ply - 1] ?? line);
  const view = asked ?? 'white';
  const side: Side = { isMovers: view === 'mover', basis: asked ? 'flag' : 'convention' };
  return {
    scores: scoresOf(comments, reading.board.side, [view, view], inCentipawns),
    sides: [side, side],
    areOwn: false,
  };
}

function accountForRest(reading: Reading, game: PgnGame, isRead: (ply: number) => boolean): void {
  const unread = unreadComments(game.moves, isRead);
  if (isHabit(unread.length, game)) {
    const advice = `say where the score stands, as in --comments "eval *:<pawns>" or "<cp>", or give --comments none`;
    const cause = `the comment ${quote(`{${unread[0].comment.trim()}}`)} may hold a score, and is of no known kind`;
    refuseComments(reading, unread[0].place.line, `${cause}; ${advice}`);
  }
  for (const { comment, place } of unread) reading.unreadLabel(`{${comment.trim()}}`, place.line!);
  if (game.comment.includes('[%evp') && !game.moves.some((_, ply) => isRead(ply))) {
    const cause = "the game's only scores are in ChessBase's [%evp], which is not read";
    refuseComments(reading, game.place.line, `${cause}; give --comments none to import it without scores`);
  }
}

/** With the reading's board at the game's start. Undefined for a game without scores. */
export function gameScores(reading: Reading, game: PgnGame): GameScores | undefined {
  const { moves } = game;
  const pattern = reading.asked.comments;
  if (pattern === 'none') return undefined;
  if (pattern !== undefined) {
    const given = moves.map(({ comment }) => givenScore(pattern, comment));
    accountForRest(reading, game, (ply) => given[ply] !== undefined);
    return ownScores(reading, game, given, 'mover', 'none', pattern.includes('<cp>'));
  }

  const engine = engineScores(moves);
  const own = engine.some(Boolean) ? engine : moves.map(({ comment }) => keyedScore(comment));
  const isAnnotated = !own.some(Boolean);
  const commands = isAnnotated ? moves.map(({ comment }) => commandScore(comment)) : [];
  accountForRest(reading, game, (ply) => Boolean(own[ply] ?? commands[ply]));
  if (own === engine) return ownScores(reading, game, own, 'mover', 'convention', areCentipawns(own));
  if (!isAnnotated) {
    const usual = moves.some(({ comment }) => comment.includes('wv=')) ? 'white' : 'mover';
    return ownScores(reading, game, own, usual, 'convention', false);
  }
  const lines = moves.map(({ lineComment }) => commandScore(lineComment));
  return commands.some(Boolean) || lines.some(Boolean) ? annotatedScores(reading, game, commands, lines) : undefined;
}
