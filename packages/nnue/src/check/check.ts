// Proves a net against an engine: its values exactly, by the engine's `eval`, and its formula, by shallow searches.
import { IgnError } from '@ign-train/base';
import { parseFen } from '@ign-train/chess';
import { PHASE_STARTS, type AskedEngine, type Comparison, type Readings } from '@ign-train/chess/internal';
import { phaseOfBoard } from '../formula/formula.js';
import type { NnueNet } from '../net.js';
import { likelyMistake } from './mistakes.js';
import { formulaFor, netValues } from './readings.js';

export interface NetComparison {
  passed: boolean;
  positions: number;
  equal: number;
  /** The command that was sent, and the line of its answer that came closest, with `#` for the number. */
  command: string;
  line: string;
  /** What that number was compared with. */
  reading: keyof Readings;
  /** The first few. */
  differences: { position: string; net: number; engine?: number }[];
  mistake?: string;
  /** What the engine's search prints for 100 of the net's units, and what the formula says, by material. */
  units?: { material: number; measured?: number; formula?: number }[];
}

const SHOWN_DIFFERENCES = 5;

function requireNumbers({ best, replies }: Comparison, { name }: AskedEngine): NonNullable<Comparison['best']> {
  if (best) return best;
  const answer = replies[0]?.length
    ? `answers "eval" with ${JSON.stringify(replies[0][0].slice(0, 80))}`
    : 'does not answer "eval"';
  throw new IgnError('NO_EVAL', `${name} ${answer}; add that command, to print the net's value for the side to move`);
}

async function unitsOf(net: NnueNet, path: string, engine: AskedEngine): Promise<NetComparison['units']> {
  const formula = formulaFor(net, engine.name);
  const rounded = (unit?: number): number | undefined => unit && Number(unit.toPrecision(3));
  return (await engine.units(path, netValues(net, engine.name))).map((measured, at) => {
    const phase = phaseOfBoard(parseFen(`${PHASE_STARTS[at]} w - - 1 1`));
    const expected =
      formula && (engine.printsOwnUnits ? formula.factor(phase) / formula.printed(1, phase) : formula.factor(phase));
    return { material: phase.material, measured: rounded(measured), formula: rounded(expected && 100 * expected) };
  });
}

/** `path` is the net's file, for an engine that loads one. */
export async function compareWithEngine(net: NnueNet, path: string, engine: AskedEngine): Promise<NetComparison> {
  const comparison = await engine.compare(path, netValues(net, engine.name));
  const { command, fens } = comparison;
  const { column, reading, expected, equal, isExact } = requireNumbers(comparison, engine);
  const differences = fens
    .map((position, at) => ({ position, net: expected[at], engine: column.numbers[at] }))
    .filter((one) => one.net !== one.engine)
    .slice(0, SHOWN_DIFFERENCES);
  const found = { passed: isExact, positions: fens.length, equal, command, line: column.line, reading, differences };
  if (!isExact) return { ...found, mistake: likelyMistake(net, comparison, engine.name) };
  return { ...found, units: await unitsOf(net, path, engine) };
}
