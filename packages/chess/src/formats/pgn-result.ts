// A game's result, unless it did not come from play.
import { hasLegalMove } from '../board/generate.js';
import { NO_SCORE } from '../data/columns.js';
import type { Reading } from './format.js';
import type { PgnGame } from './pgn-games.js';
import type { GameScores } from './pgn-scores.js';
import { resultFor } from './sides.js';
import { gameResult, pointsResult, refuse } from './text.js';

/** In a Termination tag. */
const FORFEIT_TAG =
  /forfeit|\btime(out)?\b|infraction|illegal|invalid|abandon|stall|disconnect|crash|death|emergency|unterminated|error/i;
/** In a comment after the last move. */
const FORFEIT_COMMENT =
  /forfeit|\b(loses?|lost|wins?|won|drawn?|out) (on|by|of) time|time ?out|time (loss|limit|expired)|flag (fell|fall)|disconnect|\bstall(s|ed)\b|(illegal|invalid) (\w+ )?move|crash|\bfalse \w+ claim|unexpected|\bexit(s|ed)\b|\b(engine|program|process) (died|terminated|hangs)|not respond|unresponsive|abandon|connection (lost|closed)/i;
/** In centipawns. No engine is beaten over the board while it and its opponent both see it this far ahead. */
const WINNING = 300;

/** White's, as the file gives it. */
export function statedResult(reading: Reading, game: PgnGame): number | undefined {
  const tag = game.tags.get('result') ?? '';
  const tagged = tag.length > 1 ? pointsResult(tag) : gameResult(tag);
  const result = game.result ?? tagged;
  if (tagged !== undefined && tagged !== result) refuse('the Result tag and the move text give different results');
  if (result === undefined && /[^*? ]/.test(tag)) reading.unreadLabel(`[Result "${tag}"]`, game.place.line!);
  return result;
}

/** With the reading's board after the last move. `result` is White's. */
export function isForfeit({ board }: Reading, game: PgnGame, result: number, found?: GameScores): boolean {
  const { tags, moves, closingComment } = game;
  const movers = resultFor(board.side, result, 'white')!;
  if (board.inCheck() && !hasLegalMove(board)) {
    if (movers > 0) refuse('the game ends in mate, and its result names the other side as the winner');
    return movers === 0;
  }
  const ending = `${tags.get('termination') ?? ''} ${tags.get('terminationdetails') ?? ''}`;
  // chess.com's tag starts with the winner's name, which may be any word.
  if (FORFEIT_TAG.test(ending.replace(/^.* won\b/, ''))) return true;
  if (FORFEIT_COMMENT.test(`${moves.at(-1)?.comment} ${closingComment}`)) return true;
  const [before = NO_SCORE, last = NO_SCORE] = found?.areOwn ? found.scores.slice(-2) : [];
  return before !== NO_SCORE && last !== NO_SCORE && movers * last >= WINNING && movers * before <= -WINNING;
}
