// PGN as positions: one for each move of the main line, with the score that the move's comment gives.
import { quote } from '@ign-train/base/internal';
import { firstLines } from '@ign-train/core/internal';
import { START_FEN, parseFen } from '../board/fen.js';
import { parseSan } from '../board/san.js';
import { BLACK, NO_MOVE } from '../board/types.js';
import { parseUciMove } from '../board/uci-move.js';
import { POSITION } from './epd.js';
import { causeOf, type Reader, type Reading } from './format.js';
import { NULL_MOVE, splitPgn, type PgnGame } from './pgn-games.js';
import { GameScores } from './pgn-scores.js';
import { gameResult, pointsResult, refuse, resultFor } from './text.js';

const CHESS_VARIANTS = /^(standard|normal|chess|from position|(chess ?)?960|d?frc|fischer ?r?andom( chess)?|)$/i;

/** In a Termination tag. */
const FORFEIT_TAG =
  /forfeit|\btime(out)?\b|infraction|illegal|abandon|stall|disconnect|crash|death|emergency|unterminated/i;
/** In the comment on the last move. */
const FORFEIT_COMMENT =
  /\b(loses?|lost|wins?|won|forfeits?|drawn?) (on time|by (time|forfeit))|time forfeit|disconnects|connection stalls|illegal move|crashe[sd]|\bfalse \w+ claim|time ?out vs/i;

export const FORFEITS = 'left the result unknown in {game} decided by the clock, a crash or an illegal move';
const CUT_AT_NULL_MOVE = 'read {game} only up to a null move';

/** Books and their writers leave a `;` or EPD's operations after a FEN. */
export function startOf({ tags }: PgnGame): string {
  const tag = tags.get('fen');
  return tag ? (POSITION.exec(tag)?.slice(1, 4).join(' ').trim() ?? tag) : START_FEN;
}

function isForfeit({ tags, moves }: PgnGame): boolean {
  const ending = `${tags.get('termination') ?? ''} ${tags.get('terminationdetails') ?? ''}`;
  // chess.com's tag starts with the winner's name, which may be any word.
  return FORFEIT_TAG.test(ending.replace(/^.* won\b/, '')) || FORFEIT_COMMENT.test(moves.at(-1)?.comment ?? '');
}

/** White's. */
function resultOf(reading: Reading, game: PgnGame): number | undefined {
  const tag = game.tags.get('result') ?? '';
  const tagged = tag.length > 1 ? pointsResult(tag) : gameResult(tag);
  const result = game.result ?? tagged;
  if (tagged !== undefined && tagged !== result) refuse('the Result tag and the move text give different results');
  if (result === undefined && /[^*? ]/.test(tag)) reading.unreadLabel(`[Result "${tag}"]`, game.place.line!);
  return result;
}

/** Adds a game's positions and leaves the board after its last move. Returns false for a bad game that was skipped. */
export function addGame(reading: Reading, game: PgnGame): boolean {
  const { board, out, findings } = reading;
  const { rows } = out;
  let { place } = game;
  try {
    if (game.problem) refuse(game.problem);
    const variant = game.tags.get('variant') ?? '';
    if (!CHESS_VARIANTS.test(variant)) refuse(`the variant ${quote(variant)} is neither chess nor Chess960`);
    const given = resultOf(reading, game);
    const result = isForfeit(game) ? undefined : given;
    parseFen(startOf(game), board);
    const scores = new GameScores(reading, game.moves);
    for (const [ply, { san, number, place: movePlace }] of game.moves.entries()) {
      place = movePlace;
      if (NULL_MOVE.test(san)) {
        findings.tally(CUT_AT_NULL_MOVE, () => `on line ${place.line}`);
        break;
      }
      // Many a move is legal for both sides, so one that was left out would not show otherwise.
      const last = game.moves[ply - 1]?.number;
      if (number && last && number.value > last.value && (board.side === BLACK || number.isBlacks))
        refuse(`a move is missing before move ${number.value}, ${quote(san)}`);
      const move = parseSan(board, san) || parseUciMove(board, san);
      if (move === NO_MOVE) refuse(`move ${board.fullmove}, ${quote(san)}, is illegal or ambiguous`);
      out.add(
        board,
        move,
        scores.before(ply),
        resultFor(board.side, result),
        Math.min(board.ply, 0xffff),
        reading.games,
      );
      board.play(move);
    }
    if (result !== given && out.rows > rows) findings.tally(FORFEITS);
    if (game.comment.includes('[%evp')) reading.unreadLabel('[%evp]', game.place.line!);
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
