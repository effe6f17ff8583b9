// An engine opened for `net check`, which asks it about one net and then about another.
import { IgnError } from '@ign-train/base';
import { type TaskOptions } from '@ign-train/base/internal';
import { type EngineChoice, BUILTIN, findProgram, splitNet } from '@ign-train/play/internal';
import { UciEngine } from './engine.js';
import { optionsForLabels, printsOwnUnits } from './normalisation.js';
import { netOptionOf } from './open.js';
import { compareEvals, type Comparison, type NetValues } from './trial/compare.js';
import { unitsByPhase } from './trial/units.js';

export interface AskedEngine {
  name: string;
  /** Whether it has an option that loads a net. Without one, it answers for the net that it was built with. */
  loadsNets: boolean;
  printsOwnUnits: boolean;
  /** The comparison that came out best. */
  compare(path: string, net: NetValues): Promise<Comparison>;
  /** What its searches print for 100 of the net's units, at each of `PHASE_STARTS`. */
  units(path: string, net: NetValues): Promise<(number | undefined)[]>;
}

export async function askEngine(choice: Omit<EngineChoice, 'net' | 'arch'>, task: TaskOptions): Promise<AskedEngine> {
  if (choice.engine === BUILTIN)
    throw new IgnError(
      'BAD_ARGUMENT',
      'the built-in engine evaluates every net as "net eval" does; name your own engine',
    );
  const { others: options } = splitNet({ engine: choice.engine, options: choice.options });
  const timeoutMs = choice.timeout && choice.timeout * 1000;
  const settings = { path: findProgram(choice.engine), options, timeoutMs, signal: task.signal };
  const seen = await UciEngine.start(settings);
  await seen.close();
  const netOption = netOptionOf(seen);
  const starterFor = (path: string) => (): Promise<UciEngine> =>
    UciEngine.start({
      ...settings,
      options: { ...options, ...optionsForLabels(seen, true), ...(netOption && { [netOption]: path }) },
    });
  return {
    name: seen.name,
    loadsNets: netOption !== undefined,
    printsOwnUnits: printsOwnUnits(seen.options),
    compare: async (path, net) => (await compareEvals(starterFor(path), net, task))[0],
    units: (path, net) =>
      unitsByPhase(starterFor(path), async (fens) => fens.map((fen) => net.readingsOf(fen).value), task),
  };
}
