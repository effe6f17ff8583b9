// Finds each view's rows, with a thread for each of its pieces, and counts each row's views.
import type { RelationTable } from '../../operations.js';
import { BLOCK_THREADS } from '../hosts/host.js';
import type { Net } from './net.js';
import { DIRECTIONS, reachTable } from './reach.js';
import { resetTally } from './row-lists.js';
import { MAX_PIECES } from './sizes.js';
import { stage, type Stage } from './stage.js';

export const BOARD_FUNCTIONS = `
// A piece is its square, below its nibble.
#define NO_PIECE (31 << 6)
DEVICE int squareOf(int piece) { return piece & 63; }
DEVICE int nibbleOf(int piece) { return piece >> 6; }
// A rook that may castle has a nibble of its own.
DEVICE int typeOf(int piece) { return (nibbleOf(piece) & 7) == 6 ? 3 : nibbleOf(piece) & 7; }
DEVICE int lowestBit(Bitboard bits) { return countBits(~bits & (bits - 1)); }
DEVICE int countBelow(Bitboard bits, int square) { return countBits(bits & (((Bitboard)1 << square) - 1)); }
DEVICE int nthBit(Bitboard bits, int n) {
  int square = 0;
  UNROLL for (int stride = 32; stride > 0; stride /= 2) square += countBelow(bits, square + stride) <= n ? stride : 0;
  return square;
}
DEVICE int relationIndex(int piece, int other, int side, int mask) {
  const int seen = typeOf(piece) + 6 * (nibbleOf(piece) >> 3 ^ side);
  const int otherSeen = typeOf(other) + 6 * (nibbleOf(other) >> 3 ^ side);
  return ((12 * seen + otherSeen) * 64 + (squareOf(piece) ^ mask)) * 64 + (squareOf(other) ^ mask);
}
`;

/** The counts of a thread's piece rows, threats and pawn pairs share a word, so that one sum ranks them all. */
const SHIFTS = { threats: 8, pawnPairs: 20 };

/** C that sets `found` to the piece's number of rows, and C that hands each of them to `keep`. */
interface Finder {
  count: string;
  list: string;
}

const keep = (row: string): string => `{
  if (next < VIEW_ROWS) {
    rowsOfView[next] = ${row};
    ADD_ATOMICALLY(rowCounts + ${row}, 1);
  }
  next++;
}`;

function threatFinder({ memory }: Net, rowOf: string, firstRow: number): Finder {
  const count = `
    UNROLL for (int direction = 0; direction < ${DIRECTIONS}; direction++) {
      GLOBAL Bitboard* reach = (GLOBAL Bitboard*)${memory.constant(reachTable())};
      const Bitboard met = piece == NO_PIECE ? 0 : reach[piece * ${DIRECTIONS} + direction] & occupied;
      threatRows[direction] = -1;
      if (met == 0) continue;
      const int index = countBelow(occupied, direction < ${DIRECTIONS / 2} ? lowestBit(met) : highestBit(met));
      const int target = index < MAX_PIECES ? pieces[first + index] : NO_PIECE;
      if (typeOf(target) <= 5) threatRows[direction] = ${rowOf}[relationIndex(piece, target, side, threatsMask)];
    }
    UNROLL for (int direction = 0; direction < ${DIRECTIONS}; direction++) found += threatRows[direction] >= 0;`;
  const list = `
    UNROLL for (int direction = 0; direction < ${DIRECTIONS}; direction++)
      if (threatRows[direction] >= 0) ${keep(`${firstRow} + threatRows[direction]`)}`;
  return { count, list };
}

function pawnPairFinder(_: Net, rowOf: string, firstRow: number): Finder {
  const eachPartner = (partners: string, body: string): string => `
    for (uint left = ${partners}; left != 0; left &= left - 1) {
      const int index = lowestBit(left), other = pieces[first + index];
      const int row = max(${rowOf}[relationIndex(piece, other, side, pawnPairsMask)],
                          ${rowOf}[relationIndex(other, piece, side, pawnPairsMask)]);
      ${body}
    }`;
  const note = 'if (row >= 0) { paired |= 1u << index; found++; }';
  return {
    count: eachPartner('typeOf(piece) == 0 ? pawns & (~1u << lane) : 0u', note),
    list: eachPartner('paired', keep(`${firstRow} + row`)),
  };
}

function relationCode(net: Net, { kind, masks, rowOf }: RelationTable, firstRow: number): Finder {
  const { memory } = net;
  const { count, list } = (kind === 'threats' ? threatFinder : pawnPairFinder)(net, memory.constant(rowOf), firstRow);
  return {
    count: `
      const int ${kind}Mask = mirror ^ ${memory.constant(masks)}[anchor];
      { int found = 0; ${count} counts += found << ${SHIFTS[kind]}; }`,
    list: `
      { int next = end + (before >> ${SHIFTS[kind]} & 0xfff); ${list} }
      end += total >> ${SHIFTS[kind]} & 0xfff;`,
  };
}

export function decodeStage(net: Net): Stage {
  const { memory, sizes, plan } = net;
  // A view's threats come in another order than on the CPU, which would show if the list's end could cut them off.
  if (plan.relations.slice(1).some(({ kind }) => kind === 'threats')) throw new Error('threats must come first');
  // For each view: the pieces' rows, and from MAX_PIECES on the relations'; and how many there are of each.
  memory.array('viewLists', 'int', 2 * sizes.places * sizes.viewRows);
  memory.array('viewCounts', 'int2', 2 * sizes.places);
  memory.array('rowCounts', 'int', sizes.rows);
  const relations = plan.relations.map((table, i) => relationCode(net, table, net.tables[i + 1].firstRow));
  const body = `
    LOCAL int pieces[THREADS], foundCounts[THREADS];
    ${resetTally}
    const int view = id / MAX_PIECES, lane = thread % MAX_PIECES, first = thread - lane, place = view / 2;
    const bool isUsed = place % CHUNK < chunkSizes[place / CHUNK];
    if (block * (THREADS / MAX_PIECES / 2) % CHUNK >= chunkSizes[place / CHUNK]) {
      if (lane == 0) viewCounts[view] = make_int2(0, 0);
      return;
    }
    GLOBAL int* sample = (GLOBAL int*)(placedSamples + 2 * place);
    const Bitboard occupied = isUsed ? *(GLOBAL Bitboard*)sample : 0;
    const int nibble = sample[2 + lane / 8] >> 4 * (lane % 8) & 15;
    const int piece = lane < countBits(occupied) ? nthBit(occupied, lane) | nibble << 6 : NO_PIECE;
    pieces[thread] = piece;
    BARRIER;

    const int side = (sample[7] >> 8 ^ view) & 1, mirror = sample[7] & 512 ? 7 : 0;
    int king = 0;
    uint pawns = 0;
    UNROLL_BY(8) for (int index = 0; index < MAX_PIECES; index++) {
      const int other = pieces[first + index];
      if (nibbleOf(other) == (side ? ${plan.anchors[1]} : ${plan.anchors[0]})) king = squareOf(other);
      if ((nibbleOf(other) & 7) == 0) pawns |= 1u << index;
    }
    const int anchor = 64 * side + (king ^ mirror);
    const int plane = piece == NO_PIECE ? -1 : ${memory.constant(plan.planes)}[16 * side + nibble];
    int counts = plane >= 0, threatRows[${DIRECTIONS}];
    uint paired = 0;
    ${relations.map(({ count }) => count).join('')}
    foundCounts[thread] = counts;
    BARRIER;

    int before = 0, total = 0;
    UNROLL_BY(8) for (int index = 0; index < MAX_PIECES; index++) {
      if (index == lane) before = total;
      total += foundCounts[first + index];
    }
    GLOBAL int* rowsOfView = viewLists + view * VIEW_ROWS;
    if (plane >= 0) {
      const int square = squareOf(piece) ^ mirror ^ ${memory.constant(plan.anchorMasks)}[anchor];
      const int row = ${memory.constant(plan.anchorBuckets)}[anchor] * ${plan.bucketRows} + 64 * plane + square;
      int next = before & 255;
      ${keep('row')}
    }
    int end = MAX_PIECES;
    ${relations.map(({ list }) => list).join('')}
    if (lane == 0) viewCounts[view] = make_int2(total & 255, min(end, VIEW_ROWS) - MAX_PIECES);`;
  return stage('decode', 'forward', { blocks: (2 * sizes.places * MAX_PIECES) / BLOCK_THREADS, body });
}
