// Cuts PGN into games: tags, and the main line's moves with their comments.
import { quote } from '@ign-train/base/internal';
import { readLines, type Line, type Place } from '@ign-train/core/internal';
import type { Reading } from './format.js';
import { gameResult } from './text.js';

export interface PgnMove {
  san: string;
  comment: string;
  place: Place;
  /** The move number in front of it; Black's has more than one dot. */
  number?: { value: number; isBlacks: boolean };
}

export interface PgnGame {
  place: Place;
  /** By lower-case name. */
  tags: Map<string, string>;
  /** What stands before the first move. */
  comment: string;
  moves: PgnMove[];
  /** White's, from the end of the move text. */
  result?: number;
  problem?: string;
}

const TAG = /\[\s*(\w+)\s*"(.*?)"\s*\]\s*/y;
export const NULL_MOVE = /^(--|z0|0000|@@@@|null|pass|<>)[+!?]*$/i;
const TOKEN = /\s*(?:([{();*]|(?=\[))|\$\d+|(?!0\.5-)(\d+) ?(\.+)|\.+|…|e\.p\.|(1\/2 - 1\/2|[^\s{();$[]+|\$))/y;
const MOVE_NUMBER_OR_GLYPH = /^(\d+|[!?]+|[+=/±∓∞-]+)$/;
const MAX_PLIES = 20000;
const MAX_COMMENT_LENGTH = 4096;

class Splitter {
  readonly finished: PgnGame[] = [];
  private game?: PgnGame;
  private inComment = false;
  private variations = 0;
  private number: PgnMove['number'];

  addLine(line: Line): void {
    const { text } = line;
    // A comment that was never closed must not swallow the games after it.
    if (this.inComment && /^\[(Event|Round) "/.test(text)) this.finish();
    if (text.includes('\0')) this.current(line).problem ??= 'the game holds zero bytes';
    if (!this.inComment && /^(%|#|\/\/)/.test(text)) return;
    for (let at = 0; at < text.length;) {
      if (this.inComment) at = this.addComment(text, at);
      else if (text[at] === '[') at = this.addTag(line, at);
      else at = this.addToken(line, at);
    }
  }

  finishFile(): void {
    const result = this.game?.tags.get('result');
    const onlyTags = this.game?.moves.length === 0 && !this.game.tags.has('fen');
    if (onlyTags || gameResult(result ?? '') !== undefined)
      this.game!.problem ??= 'the game is cut off before its result';
    this.finish();
  }

  private current(place: Place): PgnGame {
    return (this.game ??= { place, tags: new Map(), comment: '', moves: [] });
  }

  private finish(): void {
    if (this.game) {
      if (this.inComment || this.variations > 0)
        this.game.problem = `a ${this.inComment ? 'comment' : 'variation'} is never closed`;
      this.finished.push(this.game);
    }
    this.game = this.number = undefined;
    this.inComment = false;
    this.variations = 0;
  }

  private addComment(text: string, at: number): number {
    const close = text.indexOf('}', at);
    this.keepComment(text.slice(at, close < 0 ? undefined : close));
    this.inComment = close < 0;
    return close < 0 ? text.length : close + 1;
  }

  private keepComment(text: string): void {
    const owner = this.variations === 0 ? (this.game?.moves.at(-1) ?? this.game) : undefined;
    if (owner && owner.comment.length < MAX_COMMENT_LENGTH) owner.comment += `${text.slice(0, MAX_COMMENT_LENGTH)} `;
  }

  private addTag(line: Line, at: number): number {
    TAG.lastIndex = at;
    const tag = TAG.exec(line.text);
    const name = tag?.[1].toLowerCase() ?? '';
    if (this.game?.moves.length || this.game?.tags.has(name)) this.finish();
    const game = this.current(line);
    if (!tag) game.problem ??= `${quote(line.text.slice(at))} is not a tag`;
    else if (game.tags.size < 1000) game.tags.set(name, tag[2].trim());
    return tag ? TAG.lastIndex : line.text.length;
  }

  private addToken(line: Line, at: number): number {
    TOKEN.lastIndex = at;
    const [, mark, number, dots, word] = TOKEN.exec(line.text)!;
    if (mark === ';') {
      this.keepComment(line.text.slice(TOKEN.lastIndex));
      return line.text.length;
    }
    if (mark === '{') this.inComment = true;
    else if (mark === '(') this.variations++;
    else if (mark === ')') this.variations = Math.max(0, this.variations - 1);
    else if (this.variations > 0) return TOKEN.lastIndex;
    else if (mark === '*') this.finish();
    else if (number) this.number = { value: Number(number), isBlacks: dots.length > 1 };
    else if (word && (!MOVE_NUMBER_OR_GLYPH.test(word) || NULL_MOVE.test(word))) this.addWord(word, line);
    return TOKEN.lastIndex;
  }

  private addWord(word: string, place: Place): void {
    const game = this.current(place);
    const { number } = this;
    this.number = undefined;
    game.result = word === '1/2' ? 0 : gameResult(word);
    if (game.result !== undefined) this.finish();
    else if (game.moves.length < MAX_PLIES) game.moves.push({ san: word, comment: '', place, number });
    else game.problem ??= `the game is over the limit of ${MAX_PLIES} plies`;
  }
}

/** Games, a batch at a time. */
export async function* splitPgn(reading: Reading): AsyncGenerator<PgnGame[]> {
  const splitter = new Splitter();
  const isRecord = (text: string): boolean => /[[{]|^\d+ ?\.|^([a-h][1-8]|N[a-h][36])/.test(text);
  for await (const lines of readLines(reading.input, reading.findings, { isRecord })) {
    for (const line of lines) splitter.addLine(line);
    yield splitter.finished.splice(0);
  }
  splitter.finishFile();
  yield splitter.finished;
}
