// Every engine answers `eval` in its own way. So every number of the answer is a candidate for the net's value.

/** One place in an engine's answers, with its number in each position, for the side to move. */
export interface Column {
  /** The line, with `#` for this number and `_` for others. */
  line: string;
  isForWhite: boolean;
  numbers: (number | undefined)[];
}

const NUMBER = /[-+]?\d+(?:\.\d+)?/g;
const MAX_LINES = 200;
const MAX_LINE_LENGTH = 200;

/** A reply's numbers by their place: the line, which of its numbers, and which of the lines that look alike. */
function numbersIn(reply: string[]): Map<string, number> {
  const found = new Map<string, number>();
  const seen = new Map<string, number>();
  for (const line of reply.slice(-MAX_LINES).filter(({ length }) => length <= MAX_LINE_LENGTH)) {
    const parts = line.split(NUMBER).map((part) => part.replace(/\s+/g, ' '));
    const shape = parts.map((part) => part.trim()).join('_');
    seen.set(shape, (seen.get(shape) ?? 0) + 1);
    for (const [at, text] of (line.match(NUMBER) ?? []).entries()) {
      const marked = parts.map((part, index) => part.trim() + (index === at ? ' # ' : ' _ '));
      const place = `${marked.join('').slice(0, -3).trim()}\n${seen.get(shape)}`;
      // A number with decimals counts pawns.
      found.set(place, Math.round(Number(text) * (text.includes('.') ? 100 : 1)) || 0);
    }
  }
  return found;
}

/** The places that nearly every reply has, each read for the side to move and for White. */
export function columnsOf(replies: string[][], fens: string[]): Column[] {
  const tables = replies.map(numbersIn);
  const places = new Set(tables.slice(0, 5).flatMap((table) => [...table.keys()]));
  return [...places].flatMap((place) => {
    const numbers = tables.map((table) => table.get(place));
    if (numbers.filter((number) => number !== undefined).length < 0.8 * fens.length) return [];
    const line = place.split('\n')[0];
    const turned = numbers.map((number, at) => (number && fens[at].includes(' b ') ? -number : number));
    return [
      { line, isForWhite: false, numbers },
      { line, isForWhite: true, numbers: turned },
    ];
  });
}
