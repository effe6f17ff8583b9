// PGN as positions: one for each move of the main line, with the score that the move's comment gives.
import { quote } from '@ign-train/base/internal';
import { firstLines } from '@ign-train/core/internal';
import { START_FEN, parseFen } from '../board/fen.js';
import { parseSan } from '../board/san.js';
import { BLACK, NO_MOVE } from '../board/types.js';
import { parseUciMove } from '../board/uci-move.js';
import { NO_RESULT, NO_SCORE } from '../data/columns.js';
import { POSITION } from './epd.js';
import { causeOf, type Reading, type TextFormat } from './format.js';
import { gameSplitter, lastGame, NULL_MOVE, type PgnGame, type PgnMove } from './pgn-games.js';
import { isForfeit, statedResult } from './pgn-result.js';
import { gameScores } from './pgn-scores.js';
import { resultFor } from './sides.js';
import { refuse } from './text.js';

const CHESS_VARIANTS = /^(standard|normal|chess|from position|(chess ?)?960|d?frc|fischer ?r?andom( chess)?|)$/i;

export const FORFEITS = 'left the result unknown in {game} decided by the clock, a crash or an illegal move';
const CUT_AT_NULL_MOVE = 'read {game} only up to a null move';

/** Books and their writers leave a `;` or EPD's operations after a FEN. */
export function startOf({ tags }: PgnGame): string {
  const tag = tags.get('fen');
  return tag ? (POSITION.exec(tag)?.slice(1, 4).join(' ').trim() ?? tag) : START_FEN;
}

/** Many a move is legal for both sides, so one that was left out would not show otherwise. */
function checkNumber(
  { number, isBlacks, san }: PgnMove,
  last: number,
  before: PgnMove | undefined,
  side: number,
): void {
  if (number === 0) return;
  if (number < last || (number === last && side !== BLACK && !isBlacks && before?.number === 0))
    refuse(`the move numbers start again at ${quote(san)}; end each game with its result, or with *`);
  if (before?.number && number > before.number && (side === BLACK || isBlacks))
    refuse(`a move is missing before move ${number}, ${quote(san)}`);
}

/** Adds a game's positions, unless it is a bad one that is skipped. */
export function addGame(reading: Reading, game: PgnGame): void {
  const { board, out, findings } = reading;
  const { moves, tags } = game;
  const start = out.rows;
  let { place } = game;
  try {
    if (game.problem) refuse(game.problem);
    const variant = tags.get('variant') ?? '';
    if (!CHESS_VARIANTS.test(variant)) refuse(`the variant ${quote(variant)} is neither chess nor Chess960`);
    const result = statedResult(reading, game);
    parseFen(startOf(game), board);
    const found = gameScores(reading, game);
    for (let ply = 0, lastNumber = 0; ply < moves.length; ply++) {
      const { san } = moves[ply];
      place = moves[ply].place;
      checkNumber(moves[ply], lastNumber, moves[ply - 1], board.side);
      lastNumber = moves[ply].number || lastNumber;
      const move = parseSan(board, san) || parseUciMove(board, san);
      if (move === NO_MOVE) {
        if (!NULL_MOVE.test(san)) refuse(`move ${board.fullmove}, ${quote(san)}, is illegal or ambiguous`);
        findings.tally(CUT_AT_NULL_MOVE, () => `on line ${place.line}`);
        break;
      }
      const score = found ? found.scores[ply] : NO_SCORE;
      if (ply > 0 && result !== undefined && board.ply <= 0xffff) out.addNext(board, move, score);
      else
        out.add(board, move, score, resultFor(board.side, result, 'white'), Math.min(board.ply, 0xffff), reading.games);
      board.play(move);
    }
    if (out.rows === start) return;
    if (
      result !== undefined &&
      isForfeit(reading, game, result, out.rows - start === moves.length ? found : undefined)
    ) {
      const { columns } = out.room;
      columns.result.fill(0, start, out.rows);
      for (let row = start; row < out.rows; row++) columns.flags[row] |= NO_RESULT;
      findings.tally(FORFEITS);
    }
    const names = found?.areOwn ? [tags.get('white'), tags.get('black')] : [];
    if (found) reading.scoredGames.push({ start, end: out.rows, names, sides: found.sides });
    reading.games++;
  } catch (error) {
    out.rows = start;
    reading.bad(place, causeOf(error));
  }
}

/** Reversi has its PGN too, with discs for a result and first moves that chess has not. */
export function looksLikePgn(head: Buffer): boolean {
  const lines = firstLines(head);
  const isReversi = (line: string): boolean =>
    /^(\[Result +"(\d\d-\d+|\d-\d\d)"|1\. ?(F5|E6|D3|C4|(f5|e6) +[c-f][3-6] +2\. ?[b-g][2-7])\b)/.test(line);
  return lines.some((line) => /^(\[\w+ +"|1\. ?[a-hN])/.test(line)) && !lines.some(isReversi);
}

export const pgn: TextFormat = {
  lastRecord: lastGame,
  parser: (reading) => gameSplitter(reading.findings, (game) => addGame(reading, game)),
};
