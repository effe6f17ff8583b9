// Reversi in PGN, as the WTHOR base is republished: tags, and then numbered moves such as `1. F5 F4`.
import { IgnError } from '@ign-train/base';
import { isComment, readLines, type Findings, type Input } from '@ign-train/core/internal';
import { Board } from '../board/board.js';
import type { GameRecord, Records } from './games.js';
import { parseMoves } from './text.js';

const MAX_GAME_LENGTH = 1 << 16;

interface Game {
  line: number;
  tags: string;
  moves: string;
}

/** Chess games open with c4 or d3 too, but have no discs for a result. */
export function looksLikePgn(lines: string[]): boolean {
  const moves = lines[0]?.startsWith('[') ? lines.find((line) => /^1\./.test(line)) : undefined;
  const hasDiscs = lines.some((line) => /^\[Result +"(\d\d-\d+|\d-\d\d)"/.test(line));
  return moves !== undefined && (hasDiscs || /^1\. ?([fF]5|[eE]6|D3|C4) +[c-fC-F][3-6]\b/.test(moves));
}

function parseGame({ tags, moves }: Game): GameRecord {
  if (moves.length > MAX_GAME_LENGTH) throw new IgnError('BAD_RECORD', 'the game is over the limit of 64 KiB');
  const position = /\[(?:FEN|Board|Position) +"([^"]*)"/i.exec(tags)?.[1];
  const text = moves.replace(/\{[^{}]*\}/g, ' ').replace(/(\*|1\/2-1\/2) ?$/, '');
  return { start: position ? Board.parse(position) : Board.start, moves: parseMoves(text) };
}

export async function* pgnGames(input: Input, findings: Findings): Records {
  const games: Game[] = [];
  const take = (count: number): [string, () => GameRecord][] =>
    games.splice(0, count).map((game) => [`line ${game.line}`, () => parseGame(game)]);
  for await (const lines of readLines(input, findings, (text) => /^(\[|1\.)/.test(text))) {
    for (const { text, line } of lines.filter(({ text }) => !isComment(text))) {
      const isTag = text[0] === '[';
      if (games.length === 0 || (games.at(-1)!.moves && (isTag || /^1\. ?\w/.test(text))))
        games.push({ line, tags: '', moves: '' });
      const game = games.at(-1)!;
      const part = isTag ? 'tags' : 'moves';
      if (game[part].length <= MAX_GAME_LENGTH) game[part] += `${text} `;
    }
    yield take(games.length - 1);
  }
  yield take(1);
}
