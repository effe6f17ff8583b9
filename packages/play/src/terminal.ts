/** A game between a person and the built-in engine, in text. */
export interface Table {
  /** The sides' names, the one that moves first at the start of a game first. */
  readonly sides: [string, string];
  /** An index into `sides`. */
  readonly toMove: number;
  /** How the game ended, once it has. */
  readonly ending: string | undefined;
  /** The board as `side` sees it. */
  draw(side: number): string;
  legalMoves(): string[];
  /** Gives the move's usual name, or nothing if it is not legal. */
  play(move: string): string | undefined;
  undo(): void;
  /** The engine's move, not yet played, and what it thinks of its position. */
  think(): Promise<{ move: string; score: string }>;
  close(): Promise<void>;
}

export interface TableOptions {
  net?: string;
  position?: string;
  depth?: number;
  nodes?: number;
  moveTime?: number;
}

/** `rows` run from the top. Each has its label and its eight squares. */
export function drawGrid(rows: [label: number, squares: string[]][], files: string[]): string {
  const rule = `  +${'-'.repeat(17)}+`;
  const lines = rows.map(([label, squares]) => `${label} | ${squares.join(' ')} |`);
  return [rule, ...lines, rule, `    ${files.join(' ')}`].join('\n');
}

const HELP = 'Type a move, or: moves, undo, quit';

export interface Terminal {
  input: AsyncIterator<string>;
  write: (text: string) => void;
}

/** `side` is the person's: the side to move unless given. */
type Seated = Terminal & { side?: 'white' | 'black' };

export interface PlayedGame {
  moves: string[];
  /** Null if the person left first. */
  ending: string | null;
}

async function converse(table: Table, { side, input, write }: Seated): Promise<PlayedGame> {
  const person = side ? table.sides.findIndex((name) => name.toLowerCase().startsWith(side)) : table.toMove;
  const played: { move: string; side: number }[] = [];
  function play(text: string): string | undefined {
    const side = table.toMove;
    const move = table.play(text);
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

/** One game between a person and the table's engine. */
export function playAtTable(table: Table, person: Seated): Promise<PlayedGame> {
  return converse(table, person).finally(() => table.close());
}
