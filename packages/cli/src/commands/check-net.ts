import { checkNetOptions } from '../options/check-net.js';
import { checkNet, type CheckedNet } from '../train/check-net.js';
import { command } from './command.js';

const READINGS: Record<CheckedNet['reading'], string> = {
  value: "the net's value",
  score: 'the score by its formula',
  scoreWithoutClock: 'the score by its formula, without the clock',
  valueInCentipawns: "the net's value in centipawns",
  scoreInCentipawns: 'the score by its formula, in centipawns',
};

function unitLines(units: CheckedNet['units'] = []): string[] {
  const row = (label: string, key: 'material' | 'measured' | 'formula'): string[] =>
    units.some((unit) => unit[key])
      ? [`  ${label.padEnd(14)}${units.map((unit) => String(unit[key] ?? '-').padStart(6)).join('')}`]
      : [];
  if (!units.some(({ measured }) => measured)) return [];
  return [
    "Its search prints, for 100 of the net's units:",
    ...row('at material', 'material'),
    ...row('measured', 'measured'),
    ...row('by its formula', 'formula'),
  ];
}

function checkedText(checked: CheckedNet): string {
  const { engine, net = `a test net of ${checked.arch}`, passed, equal, positions, line, differences } = checked;
  const headline = `${engine} ${passed ? 'gives' : 'does not give'} the values of ${net}: ${equal} of ${positions} are equal`;
  const compared = `Compared: ${READINGS[checked.reading]}, with "${line}" from "${checked.command}"`;
  if (passed)
    return [
      headline + (equal < positions ? ', and the rest differ by rounding' : ''),
      compared,
      ...unitLines(checked.units),
    ].join('\n');
  const examples = differences.map((one) => `  net ${one.net}, engine ${one.engine ?? 'none'}  ${one.position}`);
  return [headline, compared, ...examples, `The likely mistake is in ${checked.mistake}`].join('\n');
}

export const checkNetCommand = command({
  name: 'net check',
  summary: "compare an engine's eval with a net, and name the likely mistake; exits 1 on a difference",
  examples: ['net.bin --engine ./engine', '--arch my-engine.yaml --engine ./engine --build "make EVALFILE={net}"'],
  options: checkNetOptions,
  call: ({ file, ...options }) => checkNet(file, options),
  text: checkedText,
  fails: ({ passed }) => !passed,
});
