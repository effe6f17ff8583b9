// PGN as positions: one for each move of the main line, with the score that the move's comment gives.
import { START_FEN, parseFen, quote } from '../board/fen.js';
import { parseSan } from '../board/san.js';
import { NO_MOVE, WHITE } from '../board/types.js';
import { parseUciMove } from '../board/uci-move.js';
import { MATE_SCORE, NO_SCORE } from '../data/columns.js';
import { mateInMoves } from './epd.js';
import { causeOf, type Reader, type Reading } from './format.js';
import { firstLines } from './lines.js';
import { splitPgn, type PgnGame } from './pgn-games.js';
import { gameResult, refuse, resultFor } from './text.js';

/** `+0.35/12 0.5s` and `-M6/20` from cutechess and fastchess; `+0.35 12/20 …` from OpenBench; a bare `+0.35`. */
const ENGINE_SCORE = /^\s*(?:\([^)]*\)\s*)?([+-]?)(?:M(\d+)(?![^/\s,])|(\d+\.\d+)(?![^/\s,])|(\d+)(?=\/\d+(?![^\s,])))/;
/** Lichess's: from White's side, and about the position after the move. */
const EVAL_COMMAND = /\[%eval\s+(#?)([+-]?\d+(?:\.\d+)?)/;
const CHESS_VARIANTS = /^(standard|normal|chess|from position|(chess ?)?960|d?frc|fischer ?r?andom( chess)?|)$/i;

const centipawns = (pawns: number): number => Math.max(-31000, Math.min(31000, Math.round(100 * pawns))) | 0;

function engineScore(comment: string): number | undefined {
  const [, sign, matePlies, decimal, whole] = ENGINE_SCORE.exec(comment) ?? [];
  if (sign === undefined || (whole !== undefined && sign === '' && whole !== '0')) return undefined;
  const size = matePlies ? MATE_SCORE - Math.min(Number(matePlies), 999) : centipawns(Number(decimal ?? whole));
  return sign === '-' ? 0 - size : size;
}

function evalCommand(comment: string, side: number): number | undefined {
  const [, mate, number] = EVAL_COMMAND.exec(comment) ?? [];
  if (number === undefined) return undefined;
  const value = side === WHITE ? Number(number) : -Number(number);
  return mate ? mateInMoves(Math.max(-500, Math.min(500, Math.round(value)))) : centipawns(value);
}

/** Adds a game's positions and leaves the board after its last move. Returns false for a bad game that was skipped. */
export function addGame(reading: Reading, game: PgnGame): boolean {
  const { board, out } = reading;
  const { rows } = out;
  let { place } = game;
  try {
    if (game.problem) refuse(game.problem);
    const variant = game.tags.get('variant') ?? '';
    if (!CHESS_VARIANTS.test(variant)) refuse(`the variant ${quote(variant)} is neither chess nor Chess960`);
    const tagged = gameResult(game.tags.get('result') ?? '');
    const result = game.result ?? tagged;
    if (tagged !== undefined && tagged !== result) refuse('the Result tag and the move text give different results');
    parseFen(game.tags.get('fen') ?? START_FEN, board);
    let commentBefore = '';
    for (const { san, comment, place: movePlace } of game.moves) {
      place = movePlace;
      const move = parseSan(board, san) || parseUciMove(board, san);
      if (move === NO_MOVE) refuse(`move ${board.fullmove}, ${quote(san)}, is illegal or ambiguous`);
      const score = engineScore(comment) ?? evalCommand(commentBefore, board.side) ?? NO_SCORE;
      out.add(board, move, score, resultFor(board.side, result), Math.min(board.ply, 0xffff), reading.games);
      board.play(move);
      commentBefore = comment;
    }
  } catch (error) {
    out.rows = rows;
    reading.bad(place, causeOf(error));
    return false;
  }
  if (out.rows > rows) reading.games++;
  return true;
}

export const looksLikePgn = (head: Buffer): boolean =>
  firstLines(head).some((line) => /^(\[\w+ +"|1\. ?[a-hN])/.test(line));

export const readPgn: Reader = async function* (reading) {
  for await (const games of splitPgn(reading)) {
    for (const game of games) {
      addGame(reading, game);
      if (reading.out.rows >= reading.blockRows) yield;
    }
  }
};
