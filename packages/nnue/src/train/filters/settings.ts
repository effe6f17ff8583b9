// Which positions a net learns from. Validation heeds only the filters that draw no lots, and only the run's own.
import { IgnError } from '@ign-train/base';
import type { ParameterSchema, PlanOf } from '@ign-train/core/internal';
import { checkWdlModel } from './wdl-model.js';

export interface Filters {
  mirror: boolean;
  skipChecks: boolean;
  skipTactical: boolean;
  skipUnscored: boolean;
  minPly: number;
  maxScore: number;
  randomSkip: number;
  pieceWeights: number[];
  /** Each of the rest is off where it is absent. */
  minPieces?: number;
  plyCurve?: number[];
  wdlFilter?: boolean;
  wdlBy?: 'material' | 'ply';
  wdlModel?: number[];
  pieceSpread?: number[];
  pieceCounts?: number[];
}

/** From 0 pieces to 32. */
export const PIECE_COUNTS = 33;
const MAX_CURVE_PLY = 1000;

function numbers(description: string, minItems: number, maxItems = minItems): ParameterSchema {
  return { description, type: 'array', items: { type: 'number', minimum: 0 }, minItems, maxItems };
}

export const filterSchemas: Record<keyof Filters, ParameterSchema> = {
  mirror: { description: 'mirror half of the positions that have no castling rights', type: 'boolean' },
  skipChecks: { description: 'leave out positions in check', type: 'boolean' },
  skipTactical: { description: 'leave out positions whose move captures or promotes', type: 'boolean' },
  skipUnscored: {
    description: 'leave out positions without a score, instead of learning their result',
    type: 'boolean',
  },
  minPly: { description: 'leave out positions before this ply', type: 'integer', minimum: 0 },
  minPieces: {
    description: 'leave out positions with fewer pieces, kings included',
    type: 'integer',
    minimum: 0,
    maximum: 32,
  },
  maxScore: { description: 'leave out scores beyond this many centipawns', type: 'integer', minimum: 0 },
  randomSkip: {
    description: 'the chance of leaving a position out of an epoch',
    type: 'number',
    minimum: 0,
    maximum: 0.99,
  },
  plyCurve: numbers('pairs of a ply and the chance of keeping a position there, joined by straight lines', 4, 64),
  wdlFilter: { description: "keep a position with the chance that its score gives the game's result", type: 'boolean' },
  wdlBy: { description: 'what the WDL model depends on (default material)', type: 'string', enum: ['material', 'ply'] },
  wdlModel: {
    ...numbers("the WDL model's cubics a and b in centipawns, highest power first (default: fitted to the data)", 8),
    items: { type: 'number' },
  },
  pieceWeights: numbers('relative weights: 8 for up to 4, 8, ... 32 pieces, or 33 for 0 to 32', 8, PIECE_COUNTS),
  pieceSpread: numbers('the wanted frequency at evenly spaced piece counts from 0 to 32', 2, PIECE_COUNTS),
  pieceCounts: numbers('how often the data has 0 to 32 pieces, for pieceSpread (default: measured)', PIECE_COUNTS),
};

function faultOfCurve(curve: number[]): string | undefined {
  const plies = curve.filter((_, i) => i % 2 === 0);
  const chances = curve.filter((_, i) => i % 2 === 1);
  if (plies.length !== chances.length) return 'must be pairs of a ply and a chance';
  if (plies.some((ply, i) => ply <= plies[i - 1] || ply > MAX_CURVE_PLY))
    return `must have rising plies, up to ${MAX_CURVE_PLY}`;
  if (chances.some((chance) => chance > 1)) return 'has a chance above 1; each pair is a ply and then its chance';
  return chances.some(Boolean) ? undefined : 'keeps no position';
}

/** The key at fault, with the cause. */
function faultOf(filters: Filters): [key: keyof Filters, cause: string | undefined] {
  const { plyCurve, pieceWeights, pieceSpread, pieceCounts, wdlModel, wdlBy } = filters;
  if (![8, PIECE_COUNTS].includes(pieceWeights.length))
    return ['pieceWeights', `must have 8 or ${PIECE_COUNTS} numbers`];
  for (const [key, values] of Object.entries({ pieceWeights, pieceSpread, pieceCounts }))
    if (values && !values.some(Boolean)) return [key as keyof Filters, 'is all zeros, which keeps no position'];
  if (pieceSpread && new Set(pieceWeights).size > 1)
    return ['pieceSpread', 'sets the frequency of each piece count, so "pieceWeights" cannot; give one of the two'];
  const curveFault = plyCurve && faultOfCurve(plyCurve);
  return curveFault ? ['plyCurve', curveFault] : ['wdlModel', wdlModel && checkWdlModel(wdlModel, wdlBy)];
}

export function checkFilters(plan: PlanOf<Filters>): void {
  const stages = plan.stages?.length ? plan.stages.map((stage) => ({ ...plan, ...stage })) : [plan];
  function refuse(key: string, cause: string): never {
    throw new IgnError('BAD_PARAMETER', `"${key}" ${cause}`);
  }
  for (const [key, cause] of stages.map(faultOf)) if (cause) refuse(key, cause);
  for (const [key, needed] of [
    ['wdlModel', 'wdlFilter'],
    ['wdlBy', 'wdlFilter'],
    ['pieceCounts', 'pieceSpread'],
  ] as const)
    if (stages.some((stage) => stage[key]) && !stages.some((stage) => stage[needed]))
      refuse(key, `has no effect without "${needed}"`);
}
