// The options with which engines change the scores that they print.
import type { UciEngine } from './engine.js';
import type { UciValue } from './protocol.js';

/** A switch for the normalisation. With the first word, turning it on turns that off. */
const SWITCH = /^(disable ?|no ?)?(?:normali[sz]e(?: ?(?:eval|scores?))?|normali[sz]ation)$/i;

/** The value that turns the normalisation off, for an option that is such a switch. */
function offValueOf(name: string): boolean | undefined {
  const match = SWITCH.exec(name);
  return match ? match[1] !== undefined : undefined;
}

/** An option that the user has set is left as it is. */
export function optionsForLabels({ offered, options }: UciEngine, canTellUnit: boolean): Record<string, UciValue> {
  const needed: Record<string, UciValue> = {};
  for (const { name, type } of offered.filter(({ name }) => !(name in options))) {
    // Stormphrax raises what it prints to this power, in hundredths, which no unit can undo.
    if (name === 'EvalSharpness') needed[name] = 100;
    const off = offValueOf(name);
    if (type === 'check' && off !== undefined && !canTellUnit) needed[name] = off;
  }
  return needed;
}

/** Whether these options turn an engine's normalisation off. */
export const printsOwnUnits = (options: Record<string, UciValue> = {}): boolean =>
  Object.entries(options).some(([name, value]) => String(value) === offValueOf(name)?.toString());

/** An engine that can show win rates has a model of them, by which it nearly always normalises its net's values. */
export function seemsToNormalise(engine: UciEngine): boolean {
  const hasNoNet = Object.entries(engine.options).some(([name, value]) => /nnue/i.test(name) && value === 'false');
  return engine.option('UCI_ShowWDL') !== undefined && !hasNoNet && !printsOwnUnits(engine.options);
}
