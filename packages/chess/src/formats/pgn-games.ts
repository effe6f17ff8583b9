// Cuts PGN into games: tags, and the main line's moves with their comments.
import { quote } from '../board/fen.js';
import type { Place, Reading } from './format.js';
import { readLines, type Line } from './lines.js';
import { gameResult } from './text.js';

export interface PgnGame {
  place: Place;
  /** By lower-case name. */
  tags: Map<string, string>;
  moves: { san: string; comment: string; place: Place }[];
  /** White's, from the end of the move text. */
  result?: number;
  problem?: string;
}

const TAG = /\[\s*(\w+)\s*"(.*?)"\s*\]\s*/y;
const TOKEN = /\s*(?:([{()]|;|\*)|\$\d+|\d+ ?\.+|\.+|…|e\.p\.|([^\s{();$]+|\$))/y;
const MOVE_NUMBER_OR_GLYPH = /^(\d+|[!?]+|[+=/±∓∞-]+)$/;
const MAX_PLIES = 20000;
const MAX_COMMENT_LENGTH = 4096;

class Splitter {
  readonly finished: PgnGame[] = [];
  private game?: PgnGame;
  private inComment = false;
  private variations = 0;

  addLine(line: Line): void {
    const { text } = line;
    // A comment that was never closed must not swallow the games after it.
    if (this.inComment && text.startsWith('[Event "')) this.finish();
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
    return (this.game ??= { place, tags: new Map(), moves: [] });
  }

  private finish(): void {
    if (this.game) {
      if (this.inComment || this.variations > 0)
        this.game.problem = `a ${this.inComment ? 'comment' : 'variation'} is never closed`;
      this.finished.push(this.game);
    }
    this.game = undefined;
    this.inComment = false;
    this.variations = 0;
  }

  private addComment(text: string, at: number): number {
    const close = text.indexOf('}', at);
    const move = this.variations === 0 ? this.game?.moves.at(-1) : undefined;
    if (move && move.comment.length < MAX_COMMENT_LENGTH)
      move.comment += `${text.slice(at, close < 0 ? undefined : close)} `;
    this.inComment = close < 0;
    return close < 0 ? text.length : close + 1;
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
    const [, mark, word] = TOKEN.exec(line.text)!;
    if (mark === ';') return line.text.length;
    if (mark === '{') this.inComment = true;
    else if (mark === '(') this.variations++;
    else if (mark === ')') this.variations = Math.max(0, this.variations - 1);
    else if (this.variations > 0) return TOKEN.lastIndex;
    else if (mark === '*') this.finish();
    else if (word !== undefined && !MOVE_NUMBER_OR_GLYPH.test(word)) this.addWord(word, line);
    return TOKEN.lastIndex;
  }

  private addWord(word: string, place: Place): void {
    const game = this.current(place);
    game.result = gameResult(word);
    if (game.result !== undefined) this.finish();
    else if (game.moves.length < MAX_PLIES) game.moves.push({ san: word, comment: '', place });
    else game.problem ??= `the game is over the limit of ${MAX_PLIES} plies`;
  }
}

/** Games, a batch at a time. */
export async function* splitPgn(reading: Reading): AsyncGenerator<PgnGame[]> {
  const splitter = new Splitter();
  for await (const lines of readLines(reading)) {
    for (const line of lines) splitter.addLine(line);
    yield splitter.finished.splice(0);
  }
  splitter.finishFile();
  yield splitter.finished;
}
