import { basename } from 'node:path';
import { IgnError } from '@ign-train/base';
import { type TaskOptions, sha256File } from '@ign-train/base/internal';
import {
  type EngineChoice,
  type Identity,
  type OpenedEngine,
  findProgram,
  fileStatus,
  NET_OPTION,
  splitNet,
  STANDARD,
  watchFiles,
} from '@ign-train/play/internal';
import { readArtifact } from '@ign-train/provenance';
import { type Teacher, binaryContains, withoutPaths } from '@ign-train/provenance/internal';
import { UciEngine } from './engine.js';
import { genfens } from './genfens.js';
import { optionsForLabels, printsOwnUnits, seemsToNormalise } from './normalisation.js';
import { evenPlayer } from './phases.js';
import type { UciValue } from './protocol.js';
import { settleNodes } from './soft-nodes.js';
import type { NetValues } from './trial/compare.js';
import { tryNet } from './trial/try-net.js';
import { unitFromEval } from './trial/units.js';

/** What the package that reads nets knows of them and of their engines. */
export interface NetKnowledge {
  /** Gives nothing for a file that is no net of a known format. */
  read(path: string, arch: string | undefined, engineName: string): Promise<NetValues | undefined>;
  /** The value that a released engine prints as 100. */
  pawnOf(engineName: string, fen: string): number | undefined;
}

export const netOptionOf = ({ offered }: UciEngine): string | undefined =>
  offered.find(({ name, type }) => type === 'string' && NET_OPTION.test(name))?.name;

/** Starts the engine once, to learn its name and its options, and measures its binary and its net. */
export async function openUciEngine(
  choice: EngineChoice,
  { signal }: TaskOptions,
  nets?: NetKnowledge,
): Promise<OpenedEngine> {
  const path = findProgram(choice.engine);
  const { net, others } = splitNet(choice);
  const requireUnchanged = watchFiles(net ? [path, net] : [path]);
  const base = { path, signal, timeoutMs: choice.timeout && choice.timeout * 1000 };
  const starter =
    (options: Record<string, UciValue>) =>
    async ({ chess960 } = STANDARD): Promise<UciEngine> => {
      requireUnchanged();
      return UciEngine.start({ ...base, options, chess960 });
    };

  const seen = await UciEngine.start({ ...base, options: others });
  await seen.close();
  const netOption = netOptionOf(seen);
  if (!netOption && Object.keys(choice.options ?? {}).some((name) => NET_OPTION.test(name))) {
    throw new IgnError('BAD_ENGINE_OPTION', `${path}: ${seen.name} has no option that loads a net`);
  }
  // A statement is published, so it names a file by its digest and not by where it lay.
  const options = { ...seen.options };
  for (const [name, value] of Object.entries(options)) {
    if (seen.option(name)?.type !== 'string') continue;
    if (/net|nnue|eval|weight|book/i.test(name) && fileStatus(value))
      options[name] = `${basename(value)} sha256:${await sha256File(value, signal)}`;
    else options[name] = withoutPaths(value);
  }
  const engine = { name: seen.name, sha256: await sha256File(path, signal), options };
  const optionTypes = Object.fromEntries(seen.offered.map(({ name, type }) => [name.toLowerCase(), type]));
  const loadNet = net && netOption ? [`setoption name ${netOption} value ${net}`] : [];
  const start = starter(net && netOption ? { ...others, [netOption]: net } : others);
  const opened: OpenedEngine = {
    player: start,
    identity: { engine },
    teachers: [],
    optionTypes,
    optionsForLabels: (canTellUnit) => optionsForLabels(seen, canTellUnit),
    seemsToNormalise: seemsToNormalise(seen),
    printsOwnUnits: printsOwnUnits(seen.options),
    settle: (limit) => settleNodes(seen, limit),
    findUnit: (task) => unitFromEval(start, (fen) => nets?.pawnOf(seen.name, fen), task),
    evenPlayer,
    // Its openings may mix standard chess with DFRC, whose rules serve both.
    genfensSettings: seen.option('UCI_Chess960') && { variant: 'dfrc' },
    genfens: (request, task) => (requireUnchanged(), genfens({ ...base, loadNet }, request, task)),
  };
  if (!net) return opened;

  const artifact = await readArtifact(net);
  const isEmbedded = await binaryContains(path, net);
  const evidence: Teacher['evidence'] = netOption ? 'file' : isEmbedded ? 'binary' : 'declared';
  if (netOption) options[netOption] = basename(net);
  const identity: Identity = {
    engine,
    evaluation: 'nnue',
    teacher: { evidence, name: artifact.name, sha256: artifact.sha256 },
  };
  // Igel has no net to fall back on, and aborts when one does not load.
  const mayIgnoreIt =
    !isEmbedded && !/^Igel /.test(seen.name) && basename(seen.option(netOption ?? '')?.default ?? '') !== basename(net);
  const user = { identity, start, startWithoutNet: netOption && mayIgnoreIt ? starter(others) : undefined };
  return {
    ...opened,
    identity,
    teachers: [artifact],
    async tryNet({ isEmbedded: mustHoldIt, ...task }) {
      const holder = {
        identity: { ...identity, teacher: { ...identity.teacher, evidence: 'declared' as const } },
        start: starter(others),
      };
      return tryNet(mustHoldIt ? holder : user, await nets?.read(net, choice.arch, seen.name), task);
    },
  };
}
