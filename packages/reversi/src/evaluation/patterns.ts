import { parseSquare, type Board } from '../board/board.js';

/** Edax's pattern shapes in file order. `mirror` gives the digits of a code's mirror where they are not just reversed. */
const shapeTable: { name: string; instances: string; mirror?: number[] }[] = [
  {
    name: 'corner',
    instances: 'a1b1a2b2c1a3c2b3c3 h1g1h2g2f1h3f2g3f3 a8a7b8b7a6c8b6c7c6 h8h7g8g7h6f8g6f7f6',
    mirror: [0, 2, 1, 3, 5, 4, 7, 6, 8],
  },
  {
    name: 'angle',
    instances: 'a5a4a3a2a1b2b1c1d1e1 h5h4h3h2h1g2g1f1e1d1 a4a5a6a7a8b7b8c8d8e8 h4h5h6h7h8g7g8f8e8d8',
    mirror: [9, 8, 7, 6, 4, 5, 3, 2, 1, 0],
  },
  { name: 'edge', instances: 'b2a1b1c1d1e1f1g1h1g2 b7a8b8c8d8e8f8g8h8g7 b2a1a2a3a4a5a6a7a8b7 g2h1h2h3h4h5h6h7h8g7' },
  { name: 'block', instances: 'a1c1d1c2d2e2f2e1f1h1 a8c8d8c7d7e7f7e8f8h8 a1a3a4b3b4b5b6a5a6a8 h1h3h4g3g4g5g6h5h6h8' },
  { name: 'line2', instances: 'a2-h2 a7-h7 b1-b8 g1-g8' },
  { name: 'line3', instances: 'a3-h3 a6-h6 c1-c8 f1-f8' },
  { name: 'line4', instances: 'a4-h4 a5-h5 d1-d8 e1-e8' },
  { name: 'diag8', instances: 'a1-h8 a8-h1' },
  { name: 'diag7', instances: 'b1-h7 h2-b8 a2-g8 g1-a7' },
  { name: 'diag6', instances: 'c1-h6 a3-f8 f1-a6 h3-c8' },
  { name: 'diag5', instances: 'd1-h5 a4-e8 e1-a5 h4-d8' },
  { name: 'diag4', instances: 'd1-a4 a5-d8 e1-h4 h5-e8' },
];

export const PATTERNS = 46;
export const PLIES = 61;
/** Linear weights for one ply: one for each code up to mirroring, then the bias. */
export const SLOTS = 114364;
export const BIAS_SLOT = SLOTS - 1;
/** File units in a disc, for weights and latents alike. */
export const SCALE = 128;

export interface Shape {
  name: string;
  /** The squares of each instance, most significant digit first. */
  instances: number[][];
  mirror: number[];
  codes: number;
  /** Where its codes start when those of all shapes are listed in turn. */
  firstCode: number;
}

export interface Pattern {
  shape: Shape;
  squares: number[];
}

function squaresOf(text: string): number[] {
  const squares = text.match(/\w\d/g)!.map((name) => parseSquare(name)!);
  if (!text.includes('-')) return squares;
  const [from, to] = squares;
  const steps = Math.max(Math.abs((to & 7) - (from & 7)), Math.abs((to >> 3) - (from >> 3)));
  return Array.from({ length: steps + 1 }, (_, step) => from + (step * (to - from)) / steps);
}

export const shapes: Shape[] = [];
export const patterns: Pattern[] = [];
let codeCount = 0;
for (const entry of shapeTable) {
  const instances = entry.instances.split(' ').map(squaresOf);
  const mirror = entry.mirror ?? [...instances[0].keys()].reverse();
  const shape = { name: entry.name, instances, mirror, codes: 3 ** mirror.length, firstCode: codeCount };
  shapes.push(shape);
  codeCount += shape.codes;
  for (const squares of instances) patterns.push({ shape, squares });
}

const digits = new Uint8Array(64);

/** The code of each pattern. */
export function codesOf(board: Board): number[] {
  for (let square = 0; square < 64; square++) digits[square] = board.digit(square);
  return patterns.map(({ squares }) => {
    let code = 0;
    for (let digit = 0; digit < squares.length; digit++) code = 3 * code + digits[squares[digit]];
    return code;
  });
}

/** The mirror of every code of a shape. */
export function mirrorsOf({ mirror, codes }: Shape): Uint16Array {
  const mirrors = new Uint16Array(codes);
  // The codes below `done` are finished; each round puts one more digit in front of them.
  for (let digit = mirror.length - 1, done = 1; digit >= 0; digit--, done *= 3) {
    const worth = 3 ** (mirror.length - 1 - mirror.indexOf(digit));
    for (let code = done; code < 3 * done; code++) mirrors[code] = mirrors[code - done] + worth;
  }
  return mirrors;
}

let slots: Int32Array | undefined;

/** The slot of each code, at `shape.firstCode + code`. */
export function slotTable(): Int32Array {
  if (slots) return slots;
  const table = new Int32Array(codeCount);
  let next = 0;
  for (const shape of shapes) {
    mirrorsOf(shape).forEach((mirror, code) => {
      table[shape.firstCode + code] = mirror < code ? table[shape.firstCode + mirror] : next++;
    });
  }
  return (slots = table);
}
