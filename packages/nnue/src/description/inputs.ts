// The tables that add into the accumulator, and the limits that keep it from overflowing.
import { KING } from '@ign-train/chess/portable';
import type { Relation, Tensor } from '../architecture.js';
import { tabulate, type FeatureSet, type FeatureSetDefinition } from '../features.js';
import { pawnPairRows, threatRows } from '../relations.js';
import { axis, LARGEST, makeTensor, refuse, refuseAny } from './limits.js';
import type { InputTable, NetDescription, PieceInputs } from './types.js';

const PIECES = 32;
/** A view of a game position has about 30 threats and pawn pairs, and seldom half of this. A contrived one has more. */
const RELATIONS = 96;
const PSQT_LIMIT = 2 ** 20;

const KEY = 'inputs.pieces';

function orientation({ mirror = 'none', firstSquare, blackView, masks }: PieceInputs): FeatureSetDefinition['orient'] {
  if (masks) return (colour, king) => masks[64 * colour + king];
  const white = firstSquare === 'a8' ? 56 : 0;
  const turn = blackView === 'rotated' ? 63 : 56;
  return (colour, king) => {
    const mask = white ^ (colour * turn);
    const isMirrored = mirror === ((king ^ mask) & 4 ? 'a-d' : 'e-h');
    return isMirrored ? mask ^ 7 : mask;
  };
}

function kingBucket({ mirror = 'none', kingBuckets }: PieceInputs): FeatureSetDefinition['bucket'] {
  const map = kingBuckets?.flat() ?? Array<number>(64).fill(0);
  if (map.length === 64) return (king) => map[king];
  if (map.length === 32 && mirror !== 'none') return (king) => map[4 * (king >> 3) + (king & 3)];
  return refuse(`${KEY}.kingBuckets`, `has ${map.length} numbers; it needs 64, or 32 with a mirror`);
}

function piecePlane({ planes = 'by-side', kings = 'apart' }: PieceInputs): FeatureSetDefinition['plane'] {
  if (typeof planes === 'object') return (type, isEnemy) => planes[isEnemy ? 'enemy' : 'own'][type];
  const types = kings === 'none' ? KING : KING + 1;
  return (type, isEnemy) => {
    const side = Number(isEnemy && !(type === KING && kings === 'merged'));
    return type >= types ? -1 : planes === 'by-side' ? type + types * side : 2 * type + side;
  };
}

export function pieceFeatures(name: string, pieces: PieceInputs): FeatureSet {
  if (pieces.masks) refuseAny(KEY, pieces, ['mirror', 'firstSquare', 'blackView'], 'beside "masks"');
  if (typeof pieces.planes === 'object') refuseAny(KEY, pieces, ['kings'], 'beside lists of planes');
  const definition = { name, orient: orientation(pieces), bucket: kingBucket(pieces), plane: piecePlane(pieces) };
  return tabulate(definition, pieces.unusedRows);
}

/** Any feature set in a description's words. */
export function describeFeatures({ kingMasks, kingBuckets, planes }: FeatureSet): PieceInputs {
  const byKing = Array<number>(64).fill(0);
  kingBuckets.forEach((bucket, view) => (byKing[(view & 63) ^ kingMasks[view]] = bucket));
  const [own, enemy] = [0, 8].map((first) => [...planes.subarray(first, first + KING + 1)]);
  return { masks: [...kingMasks], kingBuckets: byKing, planes: { own, enemy } };
}

export function relationsOf({ pieces, threats, pawnPairs }: NetDescription['inputs']): Relation[] {
  function masksOf({ mirror = pieces.mirror }: InputTable): Int32Array {
    const orient = orientation({ mirror });
    return Int32Array.from({ length: 128 }, (_, view) => orient(view >> 6, view & 63));
  }
  const relations: Relation[] = [];
  if (threats) {
    const names = { kind: 'threats', weights: 'threats', psqt: 'threatPsqt' } as const;
    relations.push({ ...names, masks: masksOf(threats), ...threatRows(threats) });
    if (!relations[0].rows) refuse('inputs.threats.targets', 'gives no piece a target');
  }
  if (pawnPairs)
    relations.push({
      kind: 'pawnPairs',
      weights: 'pairs',
      psqt: 'pairPsqt',
      masks: masksOf(pawnPairs),
      ...pawnPairRows(),
    });
  return relations;
}

/** `psqt` is absent for a net without PSQT columns. */
export function inputTensors(
  { inputs, accumulator }: NetDescription,
  features: FeatureSet,
  relations: Relation[],
  psqt?: { buckets: number; scale: number },
): Tensor[] {
  const { width, scale, limit: room = LARGEST.i16 } = accumulator;
  const biasLimit = room >> 4;
  const relationLimits = relations.map(({ kind }) => inputs[kind]!.limit ?? LARGEST.i8);
  const taken = biasLimit + RELATIONS * Math.max(0, ...relationLimits);
  const pieceRoom = Math.floor((room - taken) / PIECES);
  const { type = 'i16', limit = Math.min(pieceRoom, LARGEST[type]) } = inputs.pieces;
  const beside = `the bias${relations.length ? ` and ${RELATIONS} threats or pairs` : ''}, which take ${taken}`;
  if (limit > pieceRoom && pieceRoom > 0)
    refuse(
      `${KEY}.limit`,
      `is ${limit}, so ${PIECES} pieces can overflow the accumulator's ±${room} beside ${beside}; use ${pieceRoom} at most`,
    );
  if (pieceRoom < scale / 8)
    refuse(
      'accumulator',
      `can overflow: with 1 stored as ${scale}, its ±${room} has no room for ${PIECES} pieces beside ${beside}`,
    );

  function table(key: string, names: [string, string], rows: number, stored: Pick<Tensor, 'type' | 'limit'>): Tensor[] {
    const weights = makeTensor(key, {
      name: names[0],
      axes: [axis('input', rows), axis('output', width)],
      scale,
      ...stored,
    });
    if (!psqt) return [weights];
    const axes = [axis('input', rows), axis('bucket', psqt.buckets)];
    return [
      weights,
      makeTensor('inputs.psqt', { name: names[1], axes, type: 'i32', scale: psqt.scale, limit: PSQT_LIMIT }),
    ];
  }
  return [
    ...table(KEY, ['l0w', 'psqt'], features.buckets * features.blockRows, { type, limit }),
    ...relations.flatMap(({ kind, weights, psqt, rows }, i) =>
      table(`inputs.${kind}`, [weights, psqt], rows, { type: inputs[kind]!.type ?? 'i8', limit: relationLimits[i] }),
    ),
    makeTensor('accumulator', { name: 'l0b', axes: [axis('output', width)], type: 'i16', scale, limit: biasLimit }),
  ];
}
