import { parseFen } from '@ign-train/chess';
import type { NetValues, Readings } from '@ign-train/chess/internal';
import { valueOf } from '../arithmetic.js';
import type { EngineFormula } from '../description/types.js';
import { Formula, phaseOfBoard } from '../formula/formula.js';
import { releaseNamed } from '../formula/releases.js';
import type { Inference } from '../inference.js';

/** The description's own, or else that of the release that the engine says it is. */
export function formulaFor({ architecture }: Inference, engineName: string): Formula | undefined {
  const known: EngineFormula | undefined = architecture.description.engine ?? releaseNamed(engineName);
  return known && new Formula(known);
}

/** What an engine may print for this net. */
export function netValues(net: Inference, engineName: string): NetValues {
  const { architecture } = net;
  const { operations } = architecture;
  const formula = formulaFor(net, engineName);
  const psqtAt = operations.findIndex(({ kind }) => kind === 'psqt');

  /** Of the position that was evaluated last. */
  function blended(value: number): number {
    if (!formula?.blend || psqtAt < 0) return value;
    const { blend } = formula;
    const [psqt] = net.vectors[psqtAt];
    const [raw] = net.vectors.at(-1)!;
    return valueOf(architecture, Math.trunc((blend.psqt * psqt + blend.layers * (raw - psqt)) / blend.divide));
  }

  function readingsOf(fen: string): Readings {
    const board = parseFen(fen);
    const value = blended(net.valueOfBoard(board));
    if (!formula) return { value };
    const phase = phaseOfBoard(board);
    const score = formula.score(value, phase);
    return {
      value,
      score,
      scoreWithoutClock: formula.score(value, { ...phase, clock: 0 }),
      valueInCentipawns: formula.printed(value, phase),
      scoreInCentipawns: formula.printed(score, phase),
    };
  }
  return { readingsOf, hasFloats: operations.some(({ isFloat }) => isFloat) };
}

/** The value that a released engine prints as 100. */
export function pawnOf(engineName: string, fen: string): number | undefined {
  const release = releaseNamed(engineName);
  return release && 10_000 / new Formula(release).printed(100, phaseOfBoard(parseFen(fen)));
}
