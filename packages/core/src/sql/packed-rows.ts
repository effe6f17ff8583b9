// Rows side by side in whole words, so that moving one to a random place costs one cache miss, not one for each column.
// The two loops are written out for the layout at hand: a pass for each column takes four times as long.
import { columnArrays, rowBytes, type Block, type Layout } from '../data/block.js';

const VIEWS = { 4: Int32Array, 2: Uint16Array, 1: Uint8Array };

interface Column {
  name: string;
  /** A row's bytes are `width` values of `unit` bytes. */
  unit: 1 | 2 | 4;
  width: number;
}

type Loop = (columns: ArrayBufferView[], packed: Int32Array, rows: number, places?: Uint32Array) => void;

/** The source holds only numbers, and no text of the layout. */
function compile(columns: Column[], start: string, statements: string[]): Loop {
  const source = `const [${columns.map((_, number) => `c${number}`)}] = columns;
    for (let row = 0; row < rows; row++) { const at = ${start}; ${statements.join('; ')}; }`;
  return new Function('columns', 'packed', 'rows', 'places', source) as Loop;
}

const signed = ({ buffer, byteOffset, length }: Uint32Array): Int32Array => new Int32Array(buffer, byteOffset, length);

export class RowPacking {
  readonly words: number;
  /** Those of larger units come first, so that no value lies in two words. */
  readonly #columns: Column[];
  readonly #pack: Loop;
  readonly #unpack: Loop;

  constructor(layout: Layout) {
    this.words = Math.ceil(rowBytes(layout) / 4);
    this.#columns = Object.entries(layout)
      .map(([name, { type, width = 1 }]) => {
        const bytes = width * columnArrays[type].BYTES_PER_ELEMENT;
        const unit = Math.min(4, bytes & -bytes) as Column['unit'];
        return { name, unit, width: bytes / unit };
      })
      .sort((a, b) => b.unit - a.unit);
    const terms = Array.from({ length: this.words }, (): string[] => []);
    const reads: string[] = [];
    let byte = 0;
    for (const [number, { unit, width }] of this.#columns.entries()) {
      for (let n = 0; n < width; n++, byte += unit) {
        const value = `c${number}[row * ${width} + ${n}]`;
        terms[byte >> 2].push(`${value} << ${8 * (byte & 3)}`);
        reads.push(`${value} = packed[at + ${byte >> 2}] >> ${8 * (byte & 3)}`);
      }
    }
    const writes = terms.map((parts, word) => `packed[at + ${word}] = ${parts.join(' | ')}`);
    this.#pack = compile(this.#columns, `places[row] * ${this.words}`, writes);
    this.#unpack = compile(this.#columns, `row * ${this.words}`, reads);
  }

  /** Puts each row of `block` in its place. */
  pack(block: Block, packed: Uint32Array, places: Uint32Array): void {
    this.#pack(this.#views(block), signed(packed), block.rows, places);
  }

  /** Fills `block`. */
  unpack(packed: Uint32Array, block: Block): void {
    this.#unpack(this.#views(block), signed(packed), block.rows);
  }

  #views({ rows, columns }: Block): ArrayBufferView[] {
    return this.#columns.map(
      ({ name, unit, width }) =>
        new VIEWS[unit](columns[name].buffer as ArrayBuffer, columns[name].byteOffset, rows * width),
    );
  }
}
