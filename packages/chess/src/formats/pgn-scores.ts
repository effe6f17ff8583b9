// The scores in a game's comments. One comment seldom shows its unit, or whether it is a score at all, so the game's
// comments are read together.
import { MATE_SCORE, NO_SCORE, negateScore } from '../data/columns.js';
import type { Reading } from './format.js';
import { mateScore } from './label-columns.js';
import type { PgnMove } from './pgn-games.js';
import { centipawns, decimal } from './text.js';

/** A score with its sign, as mate or as a number. */
const VALUE = String.raw`(?<sign>[+-]?)(?:(?<mark>[M#])(?<markSign>[+-]?)(?<mate>\d+)|(?<number>\d*[.,]\d+|\d+))`;
/** `+0.35/12 0.5s` from cutechess and fastchess, `+0.35 12/20 …` from OpenBench, `35/12 20ms` from c-chess-cli. */
const ENGINE = new RegExp(String.raw`^\s*(?:\([^)]*\)\s*)?${VALUE}(?<depth>/\d+)?(?![^\s,;/])(?<rest>.*)`, 's');
/** TCEC's `wv=0.35` is White's, and its `ev=` the mover's. */
const KEYED = new RegExp(String.raw`\b(?<key>wv|ev(?!.*\bwv=))= ?${VALUE}(?![^\s,])`, 's');
/** Lichess's `[%eval 0.35]` or `[%eval 0.35,20]`, and ChessBase's `[%eval 35,20]`. */
const COMMAND = /\[%eval\s+(?<mark>#?)(?<sign>[+-]?)(?<number>\d*\.\d+|\d+,\d+(?=,)|\d+)(?:, ?\d+)?\s*\]/;
/** What follows a score when a program wrote it: times, counts and lines, but no sentence. */
const FIGURES = /^\s*(?:$|[,;/]?\s*(?:\d[\d.,:/]*[a-zA-Z]{0,3}(?![^\s,;])(?! [a-z]{4})|\(|\w+=))/;
const LOOKS_LIKE_SCORE =
  /\[%ev(al|p)\b|\b(eval\w*|score|cp|[we]v)\W{1,3}[M#]?\d|(^|[\s(:=])[+-][M#]?\d|\d[.,]\d+\/\d|^\s*(\d+\/\d+|\d+[.,]\d+)\s*$/i;

type Found = Partial<Record<'sign' | 'mark' | 'markSign' | 'mate' | 'number' | 'depth' | 'rest' | 'key', string>>;

const isWhole = ({ number }: Found): boolean => number !== undefined && /^\d+$/.test(number);
const isFraction = (found: Found): boolean => found.number !== undefined && !isWhole(found);
const isNegative = ({ sign, markSign }: Found): boolean => sign === '-' || markSign === '-';

/** No sentence starts so. */
function isSure(found: Found): boolean {
  const { sign, number = '', depth, rest = '' } = found;
  if (isWhole(found)) return Boolean(depth) && FIGURES.test(rest) && (Boolean(sign) || /^ \d+ms/.test(rest));
  if (found.mate) return Boolean(depth) || (found.mark === 'M' && (Boolean(sign) || FIGURES.test(rest)));
  const hasHundredths = /[.,]\d\d$/.test(number);
  return sign && hasHundredths ? true : Boolean(sign || hasHundredths) && (Boolean(depth) || FIGURES.test(rest));
}

/** Such as `1.5` or `1/2`: a score only among others of its kind. */
const isPossible = (found: Found): boolean =>
  (!isWhole(found) || Boolean(found.depth)) && FIGURES.test(found.rest!) && !/^\/\d{4}/.test(found.rest!);

function engineComments(moves: PgnMove[]): (Found | undefined)[] {
  const all = moves.map(({ comment }): Found | undefined =>
    comment ? ENGINE.exec(comment.replace(/\[%[^\]]*\]/g, ' '))?.groups : undefined,
  );
  const possible = all.filter((found) => found && (isSure(found) || isPossible(found)));
  // A program comments on move after move; a person who notes the standings does not.
  const isProgram =
    possible.some((found) => isSure(found!)) || (possible.length >= 2 && 4 * possible.length >= moves.length);
  return all.map((found) => (found && (isSure(found) || (isProgram && isPossible(found))) ? found : undefined));
}

export class GameScores {
  private readonly engine: (Found | undefined)[];
  private readonly commands: (Found | undefined)[];
  /** c-chess-cli writes no decimals, and counts mates in moves where cutechess counts plies. */
  private readonly engineInCentipawns: boolean;
  private readonly commandsInCentipawns: boolean;

  constructor(
    private readonly reading: Reading,
    private readonly moves: PgnMove[],
  ) {
    this.engine = engineComments(moves);
    this.commands = moves.map(({ comment }) => (comment ? COMMAND.exec(comment)?.groups : undefined));
    const engine = this.engine.filter((found) => found !== undefined);
    this.engineInCentipawns = !engine.some(isFraction) && engine.some((found) => isWhole(found) || !found.sign);
    const commands = this.commands.filter((found) => found && !found.mark) as Found[];
    this.commandsInCentipawns = !commands.some(isFraction) && commands.some(({ number }) => number !== '0');
  }

  /** For the side to move, with the reading's board before move `ply`. Notes a comment that looks like a score and is not read. */
  before(ply: number): number {
    const { reading } = this;
    const { comment, place } = this.moves[ply];
    const keyed: Found | undefined = comment.includes('v=') ? KEYED.exec(comment)?.groups : undefined;
    const engine = this.engine[ply];
    if (engine) return this.searched(engine, 'mover', this.engineInCentipawns);
    if (keyed) return this.searched(keyed, keyed.key === 'wv' ? 'white' : 'mover', false);
    if (!this.commands[ply] && LOOKS_LIKE_SCORE.test(comment)) reading.unreadLabel(`{${comment.trim()}}`, place.line!);

    if (this.commandsInCentipawns && !reading.asked.scores) {
      const advice = '--white-scores or --mover-scores says which';
      if (this.commands[ply])
        reading.findings.tally(
          `did not read {[%eval] score} in centipawns, which programs write from either side; ${advice}`,
        );
      return NO_SCORE;
    }
    // White's is about the position after the move. The mover's is from the search that chose the move.
    const command = this.commands[reading.asked.scores === 'mover' ? ply : ply - 1];
    if (!command) return NO_SCORE;
    if (command.mark) return mateScore(reading, 'white', !isNegative(command), Math.round(decimal(command.number!)));
    return this.searched(command, 'white', this.commandsInCentipawns);
  }

  private searched(found: Found, usual: 'white' | 'mover', inCentipawns: boolean): number {
    const { reading } = this;
    const { mark, mate, number } = found;
    if (mate && (mark === '#' || inCentipawns)) return mateScore(reading, usual, !isNegative(found), Number(mate));
    const size = mate
      ? MATE_SCORE - Math.min(Number(mate), 999)
      : centipawns(decimal(number!) * (inCentipawns ? 1 : 100));
    return reading.scoreFrom(usual, isNegative(found) ? negateScore(size) : size);
  }
}
