// Edax gives every pattern instance latent rows of its own, so nothing in the file makes a position and its mirror image
// equal. We tie them: a row's lanes come in groups of eight, labelled by the board's symmetries, and when symmetry g
// carries row r to row r', v[r'][g∘h] = v[r][h]. Turning the board then only reorders the lanes of every selected row,
// which leaves each dot product alone. One free row remains for each slot.
import { BIAS_SLOT, mirrorsOf, shapes, slotTable, type Shape } from '@ign-train/reversi/internal';

export const GROUP = 8;
const symmetries = [...Array(GROUP).keys()];

/** Bit 0 of a symmetry mirrors the files, bit 1 the ranks, and bit 2 then exchanges files with ranks. */
export function transformSquare(symmetry: number, square: number): number {
  const mirrored = square ^ (symmetry & 1 ? 7 : 0) ^ (symmetry & 2 ? 56 : 0);
  return symmetry & 4 ? (mirrored >> 3) | ((mirrored & 7) << 3) : mirrored;
}

/** For each symmetry g, the lane of the free row that each lane l of its image takes: the h for which g∘h = l. */
export const laneOrders = Int32Array.from(
  symmetries.flatMap((g) =>
    // The eight images of b1 all differ, so they tell the symmetries apart.
    symmetries.map((l) =>
      symmetries.findIndex((h) => transformSquare(g, transformSquare(h, 1)) === transformSquare(l, 1)),
    ),
  ),
);

/** The symmetries that lay a shape's first instance, or its mirror, on `squares`. */
function carriers({ instances: [first], mirror }: Shape, squares: number[], mirrored: boolean): number[] {
  return symmetries.filter((g) =>
    squares.every((square, digit) => transformSquare(g, first[mirrored ? mirror[digit] : digit]) === square),
  );
}

export interface Tying {
  /** At `shape.firstCode + code`: twice the slot, plus 1 when the slot's own code is this one's mirror. */
  entries: Int32Array;
  /** At `2 × pattern + mirrored`: the symmetry that carries the free row there. */
  carriers: Int32Array;
  /** By slot, a bit for each symmetry that carries the row to itself and so must leave its lanes unchanged. */
  stabilisers: Int32Array;
}

let cached: Tying | undefined;

export function tying(): Tying {
  if (cached) return cached;
  const slots = slotTable();
  const entries = new Int32Array(slots.length);
  const stabilisers = new Int32Array(BIAS_SLOT);
  const carried = [];
  for (const shape of shapes) {
    const [straight, reversed] = [false, true].map((mirrored) =>
      carriers(shape, shape.instances[0], mirrored).reduce((bits, g) => bits | (1 << g), 0),
    );
    mirrorsOf(shape).forEach((mirror, code) => {
      const slot = slots[shape.firstCode + code];
      entries[shape.firstCode + code] = 2 * slot + Number(mirror < code);
      stabilisers[slot] = mirror === code ? straight | reversed : straight;
    });
    for (const squares of shape.instances)
      carried.push(carriers(shape, squares, false)[0], carriers(shape, squares, true)[0]);
  }
  return (cached = { entries, carriers: Int32Array.from(carried), stabilisers });
}

/** The first of the lanes that a row's stabilisers force to equal `lane`. */
export function leadingLane(stabilisers: number, lane: number): number {
  const inGroup = lane % GROUP;
  let leader = inGroup;
  for (let g = 1; stabilisers >> g; g++)
    if ((stabilisers >> g) & 1) leader = Math.min(leader, laneOrders[GROUP * g + inGroup]);
  return lane - inGroup + leader;
}
