// Cuts PGN into games: tags, and the main line's moves with their comments.
import { quote } from '@ign-train/base/internal';
import { forEachLine, linesOf, withoutTitle, type Findings, type Line, type Place } from '@ign-train/core/internal';
import type { RecordFinder, TextChunk } from '@ign-train/core/internal';
import { gameResult } from './text.js';

export interface PgnMove {
  san: string;
  comment: string;
  place: Place;
  /** The move number in front of it, or 0. Black's has more than one dot. */
  number: number;
  isBlacks: boolean;
  /** The last comment of a variation that starts with this very move, where bots put their line and its score. */
  lineComment?: string;
}

export interface PgnGame {
  place: Place;
  /** By lower-case name. */
  tags: Map<string, string>;
  /** What stands before the first move. */
  comment: string;
  moves: PgnMove[];
  /** What stands after the result. */
  closingComment: string;
  /** White's, from the end of the move text. */
  result?: number;
  problem?: string;
}

const TAG = /\[\s*(\w+)\s*"(.*?)"\s{0,20}\]\s*/y;
export const NULL_MOVE = /^(--|z0|0000|@@@@|null|pass|<>)[+!?]*$/i;
const TOKEN = /\s*(?:([{();*]|(?=\[))|\$\d+|(?!0\.5-)(\d+) ?(\.+)|\.+|…|e\.p\.|(1\/2 - 1\/2|[^\s{();$[]+|\$))/y;
const MOVE_NUMBER_OR_GLYPH = /^(\d+|[!?]+|[+=/±∓∞-]+)$/;
/** Most of a file: a move with its number and its comment. It spares three tokens. */
const USUAL_MOVE = / *(?:(\d+)(\.+) *)?([a-hNBRQKO][\w=+#-]*)(?: +\{([^{}]*)\}|(?= |$))/y;
const MAX_PLIES = 20000;
const MAX_COMMENT_LENGTH = 4096;

class Splitter {
  private game?: PgnGame;
  /** The game has its result, but a comment may still follow. */
  private isOver = false;
  private inComment = false;
  private variations = 0;
  /** Whether the open variation starts with the move that was played. Undefined before its first move. */
  private isLineOfPlay?: boolean;
  private number = 0;
  private isBlacks = false;
  private lastLine = 0;

  constructor(private readonly onGame: (game: PgnGame) => void) {}

  addLine(line: Line): void {
    const { text } = line;
    // A comment that was never closed must not swallow the games after it.
    if (this.inComment ? /^\[(Event|Round) "/.test(text) : this.startsAnotherGame(line)) this.finish();
    this.lastLine = line.line;
    if (text.includes('\0')) this.current(line).problem ??= 'the game holds zero bytes';
    if (!this.inComment && /^(%|#|\/\/)/.test(text)) return;
    for (let at = 0; at < text.length;) {
      if (this.inComment) at = this.addComment(text, at);
      else if (text[at] === '[') at = this.addTag(line, at);
      else at = this.addUsualMove(line, at) || this.addToken(line, at);
    }
  }

  finishFile(): void {
    const result = this.game?.tags.get('result');
    const onlyTags = this.game?.moves.length === 0 && !this.game.tags.has('fen');
    if (!this.isOver && (onlyTags || gameResult(result ?? '') !== undefined))
      this.game!.problem ??= 'the game is cut off before its result';
    this.finish();
  }

  finish(): void {
    const { game, inComment, variations } = this;
    this.game = undefined;
    this.isOver = this.inComment = false;
    this.variations = this.number = 0;
    if (!game) return;
    if (inComment || variations > 0) game.problem = `a ${inComment ? 'comment' : 'variation'} is never closed`;
    this.onGame(game);
  }

  /** Typed games often lack the marker at their end. Then the numbers start again, or a blank line stands between. */
  private startsAnotherGame({ text, line }: Line): boolean {
    const { game } = this;
    if (!game?.moves.length || this.variations > 0) return false;
    if (/^1 ?\.(?! ?[.…])/.test(text)) return true;
    const isAfterBlank = line > this.lastLine + 1;
    return isAfterBlank && game.tags.size === 0 && /^[a-hN]/.test(text) && game.moves[0].number === 0;
  }

  private current(place: Place): PgnGame {
    if (this.isOver) this.finish();
    return (this.game ??= { place, tags: new Map(), comment: '', moves: [], closingComment: '' });
  }

  private addComment(text: string, at: number): number {
    const close = text.indexOf('}', at);
    this.keepComment(text.slice(at, close < 0 ? undefined : close));
    this.inComment = close < 0;
    return close < 0 ? text.length : close + 1;
  }

  private keepComment(text: string): void {
    const { game, variations } = this;
    if (!game) return;
    const joined = (kept = ''): string => `${kept} ${text}`.slice(0, MAX_COMMENT_LENGTH);
    const move = game.moves.at(-1);
    if (this.isOver) game.closingComment = joined(game.closingComment);
    else if (variations === 0) (move ?? game).comment = joined((move ?? game).comment);
    else if (variations === 1 && this.isLineOfPlay) move!.lineComment = joined(move!.lineComment);
  }

  private addTag(line: Line, at: number): number {
    TAG.lastIndex = at;
    const tag = TAG.exec(line.text);
    const next = tag ? TAG.lastIndex : line.text.length;
    const name = tag?.[1].toLowerCase() ?? '';
    if (this.game?.moves.length || this.game?.tags.has(name)) this.finish();
    const game = this.current(line);
    if (!tag) game.problem ??= `${quote(line.text.slice(at))} is not a tag`;
    else if (game.tags.size < 1000) game.tags.set(name, tag[2].trim());
    return next;
  }

  /** 0 if there is none at `at`. */
  private addUsualMove(line: Line, at: number): number {
    USUAL_MOVE.lastIndex = at;
    const match = this.variations === 0 && USUAL_MOVE.exec(line.text);
    if (!match) return 0;
    const next = USUAL_MOVE.lastIndex;
    this.current(line);
    if (match[1]) this.setNumber(match[1], match[2]);
    this.addMove(match[3], (match[4] ?? '').slice(0, MAX_COMMENT_LENGTH), line);
    return next;
  }

  private addToken(line: Line, at: number): number {
    TOKEN.lastIndex = at;
    const [token, mark, number, dots, word] = TOKEN.exec(line.text)!;
    const next = TOKEN.lastIndex;
    const isWord = word && (!MOVE_NUMBER_OR_GLYPH.test(word) || NULL_MOVE.test(word));
    if (mark === ';') {
      this.keepComment(line.text.slice(next));
      return line.text.length;
    }
    if (mark === '{') this.inComment = true;
    else if (mark === '(') this.isLineOfPlay = this.variations++ === 0 ? undefined : this.isLineOfPlay;
    else if (mark === ')') this.variations = Math.max(0, this.variations - 1);
    else if (this.variations > 0) {
      if (isWord) this.isLineOfPlay ??= word === this.game?.moves.at(-1)?.san;
    } else if (mark === '*') this.isOver = this.game !== undefined;
    else if (number) {
      if (this.isOver) this.finish();
      this.setNumber(number, dots);
    } else if (isWord) this.addWord(word, line);
    else if (/(\.\.|…)$/.test(token)) this.isBlacks = true;
    return next;
  }

  private setNumber(number: string, dots: string): void {
    this.number = Number(number);
    this.isBlacks = dots.length > 1;
  }

  private addWord(word: string, place: Place): void {
    const game = this.current(place);
    game.result = word === '1/2' ? 0 : gameResult(word);
    if (game.result === undefined) this.addMove(word, '', place);
    else this.isOver = true;
  }

  private addMove(san: string, comment: string, place: Place): void {
    const { number, isBlacks } = this;
    const game = this.game!;
    this.number = 0;
    if (game.moves.length < MAX_PLIES)
      game.moves.push({ san, comment, place, number, isBlacks, lineComment: undefined });
    else game.problem ??= `the game is over the limit of ${MAX_PLIES} plies`;
  }
}

/** Tags that follow a result start a game. */
export const lastGame: RecordFinder = (text, first) => {
  for (let at = text.lastIndexOf('\n['); at > first; at = text.lastIndexOf('\n[', at - 1)) {
    const followsResult = /(1-0|0-1|1\/2|\*)\s*$/.test(text.slice(Math.max(0, at - 8), at));
    if (followsResult && /^\n\[\w+ "/.test(text.slice(at, at + 40))) return at + 1;
  }
  return -1;
};

/** Takes a file's chunks, and calls `onGame` with each game. */
export function gameSplitter(findings: Findings, onGame: (game: PgnGame) => void): (chunk: TextChunk) => void {
  const splitter = new Splitter(onGame);
  const isRecord = (text: string): boolean => /[[{]|^\d+ ?\.|^([a-h][1-8]|N[a-h][36])/.test(text);
  const addLine = (line: Line): void => splitter.addLine(line);
  return (chunk) => {
    if (chunk.line === 1) withoutTitle(linesOf(chunk), isRecord, findings).forEach(addLine);
    else forEachLine(chunk, addLine);
    if (chunk.isLast) splitter.finishFile();
    else if (chunk.endsRecord) splitter.finish();
  };
}
