// The lines with which engines answer `eval`, for where no net is at hand to tell which number is the value.

interface EvalLine {
  pattern: RegExp;
  /** The number counts pawns. */
  hasDecimals?: boolean;
  isForWhite?: boolean;
  /** The net's own value, and not the score that a search would use. */
  isOfNet?: boolean;
  /** In the centipawns that the engine prints, and not in its own units. */
  isNormalised?: boolean;
}

const IN_PAWNS = { hasDecimals: true, isForWhite: true } as const;

/** The most telling first. */
const EVAL_LINES: EvalLine[] = [
  { pattern: /^NNUE evaluation\s+([-+]?\d+) \(side to move/, isOfNet: true },
  { pattern: /^NNUE evaluation:?\s+([-+]?[\d.]+) \(white side/, ...IN_PAWNS, isOfNet: true, isNormalised: true },
  { pattern: /^NNUE evaluation\s+([-+]?[\d.]+) \(White's POV/, ...IN_PAWNS, isOfNet: true },
  { pattern: /^Final evaluation:?\s+([-+]?[\d.]+) \(white side/, ...IN_PAWNS, isNormalised: true },
  { pattern: /\(not normalized:\s*([-+]?\d+)\)/, isForWhite: true, isOfNet: true },
  { pattern: /^Raw(?: eval)?:\s*([-+]?\d+)/i, isOfNet: true },
  { pattern: /^info cp ([-+]?\d+)$/, isOfNet: true },
  { pattern: /([-+]?\d+) internal units/, isOfNet: true },
  { pattern: /^(?:info string )?(?:static )?eval(?:uation)?:?\s+([-+]?\d+)(?![\d.])/i },
  { pattern: /^([-+]?\d+)$/ },
];

export interface Evaluation extends Pick<EvalLine, 'isOfNet' | 'isNormalised'> {
  /** For the side to move. */
  value: number;
}

/** With `ofNet`, the net's own value is preferred where the engine shows that. */
export function readEvaluation(lines: string[], isBlackToMove: boolean, ofNet: boolean): Evaluation | undefined {
  for (const { pattern, hasDecimals, isForWhite, isOfNet, isNormalised } of EVAL_LINES) {
    for (const line of isOfNet && !ofNet ? [] : lines) {
      const number = pattern.exec(line)?.[1];
      if (!number) continue;
      const factor = (hasDecimals ? 100 : 1) * (isForWhite && isBlackToMove ? -1 : 1);
      return { value: Math.round(Number(number) * factor) || 0, isOfNet, isNormalised };
    }
  }
}
