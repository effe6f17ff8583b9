// Describes Edax's patterns to the kernel, which knows no game.
import { cos } from '@ign-train/core/internal';
import { FM_CURVES, FM_MAX_PATTERNS, type FmLayout } from '@ign-train/kernels/internal';
import { BIAS_SLOT, patterns, PLIES, shapes, slotTable, type Architecture } from '@ign-train/reversi/internal';
import { laneOrders, tying } from './symmetry.js';

const SMOOTH_CURVES = 11;

/**
 * A slot's weight at a ply is a mix of 16 curves over the plies: cosines, and a few more that change sign at each ply,
 * because having the last move matters. Faster curves are lower, so the penalty on the mix keeps weights smooth, and a
 * pattern seen at a few plies gets a value at all of them.
 */
export function plyCurves(smoothing: number): Float32Array {
  return Float32Array.from({ length: PLIES * FM_CURVES }, (_, at) => {
    const ply = Math.floor(at / FM_CURVES);
    const curve = at % FM_CURVES;
    const alternates = curve >= SMOOTH_CURVES;
    const halfWaves = alternates ? curve - SMOOTH_CURVES : curve;
    const turns = ((halfWaves * ply) / (PLIES - 1) + 1) % 2;
    const height = (alternates ? (ply % 2 ? -0.3 : 0.3) : 1) / (1 + smoothing * halfWaves * halfWaves);
    return height * cos(Math.PI * (turns - 1));
  });
}

/** What each value of each nibble of the two bitboards adds to each code, modulo 2^16. */
function nibbleCodes(): Uint16Array {
  const codes = new Uint16Array(32 * 16 * FM_MAX_PATTERNS);
  patterns.forEach(({ shape, squares }, pattern) => {
    for (let value = 0; value < 16; value++) {
      // The empty board has the highest code; the mover's discs take 2 off their digit and the other side's 1.
      codes[value * FM_MAX_PATTERNS + pattern] += shape.codes - 1;
      squares.forEach((square, digit) => {
        if (!((value >> (square & 3)) & 1)) return;
        const worth = 3 ** (squares.length - 1 - digit);
        codes[((square >> 2) * 16 + value) * FM_MAX_PATTERNS + pattern] -= 2 * worth;
        codes[((16 + (square >> 2)) * 16 + value) * FM_MAX_PATTERNS + pattern] -= worth;
      });
    }
  });
  return codes;
}

export function edaxLayout(architecture: Architecture, smoothing: number): FmLayout {
  const slots = slotTable();
  const { entries, carriers, stabilisers } = tying();
  return {
    width: architecture.width,
    hasLatents: Int32Array.from(patterns, ({ shape }) => Number(architecture.shapes.includes(shape))),
    nibbleCodes: nibbleCodes(),
    firstEntries: Int32Array.from(patterns, ({ shape }) => shape.firstCode),
    entries,
    orderNumbers: carriers,
    laneOrders,
    stabilisers,
    shapeSlots: Int32Array.from([...shapes.map(({ firstCode }) => slots[firstCode]), BIAS_SLOT]),
    shapePatterns: Int32Array.from([
      ...shapes.map((shape) => patterns.findIndex((pattern) => pattern.shape === shape)),
      patterns.length,
    ]),
    curves: plyCurves(smoothing),
  };
}
