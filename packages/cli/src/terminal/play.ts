import { IgnError, type TaskOptions } from '@ign-train/base';
import { settle, type OptionsOf } from '@ign-train/base/internal';
import { isEvalFile } from '@ign-train/reversi/internal';
import { playOptions } from '../options/terminal.js';
import { chessTable } from './chess-table.js';
import { reversiTable } from './reversi-table.js';
import type { Table } from './table.js';

const HELP = 'Type a move, or: moves, undo, quit';

export interface PlayOptions extends OptionsOf<typeof playOptions>, TaskOptions {
  input: AsyncIterator<string>;
  write: (text: string) => void;
}

export interface PlayedGame {
  moves: string[];
  /** Null if the person left first. */
  ending: string | null;
}

async function converse(table: Table, { side, input, write }: PlayOptions): Promise<PlayedGame> {
  const person = side ? table.sides.findIndex((name) => name.toLowerCase().startsWith(side)) : table.toMove;
  const played: { move: string; side: number }[] = [];
  function play(text: string): string | undefined {
    const [side, move] = [table.toMove, table.play(text)];
    if (move) played.push({ move, side });
    return move;
  }
  /** Gives false when the person leaves. */
  async function ask(): Promise<boolean> {
    for (;;) {
      write('> ');
      const { done, value } = await input.next();
      const text = done ? 'quit' : value.trim();
      if (/^(quit|exit|resign)$/i.test(text)) return false;
      if (/^undo$/i.test(text)) {
        const last = played.findLastIndex((turn) => turn.side === person);
        if (last >= 0) played.splice(last).forEach(() => table.undo());
        if (last >= 0) return true;
        write('There is no move of yours to take back\n');
      } else if (/^moves$/i.test(text)) write(`${table.legalMoves().sort().join(' ')}\n`);
      else if (text && play(text)) return true;
      else if (text) write(`That is not a legal move. ${HELP}\n`);
    }
  }

  write(`You are ${table.sides[person]}. ${HELP}\n`);
  while (!table.ending) {
    if (table.toMove === person) {
      write(`${table.draw(person)}\n`);
      if (!(await ask())) break;
    } else {
      const { move, score } = await table.think();
      write(`${table.sides[1 - person]} plays ${play(move)} (${score})\n`);
    }
  }
  write(table.ending ? `${table.draw(person)}\n` : '\n');
  return { moves: played.map(({ move }) => move), ending: table.ending ?? null };
}

/** One game against a net. */
export async function playAtTerminal({ input, write, ...given }: PlayOptions): Promise<PlayedGame> {
  const options = await settle(playOptions, given);
  const { net } = options;
  const gameOfNet = net === undefined ? undefined : (await isEvalFile(net)) ? 'reversi' : 'chess';
  const { game = gameOfNet } = options;
  if (game === 'chess' && gameOfNet === 'reversi') throw new IgnError('BAD_ARGUMENT', `${net} is a net for reversi`);
  const table = await (game === 'reversi' ? reversiTable : chessTable)(options);
  return converse(table, { ...options, input, write }).finally(() => table.close());
}
