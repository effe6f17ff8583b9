import { basename } from 'node:path';
import { IgnError, type TaskOptions } from '@ign-train/base';
import { sha256File } from '@ign-train/base/internal';
import type { EngineChoice, Identity, OpenedEngine, PlayerFactory } from '@ign-train/play';
import { findProgram, fileStatus, NET_OPTION, splitNet, watchFiles } from '@ign-train/play/internal';
import { readArtifact, type Teacher } from '@ign-train/provenance';
import { binaryContains } from '@ign-train/provenance/internal';
import { UciEngine } from './engine.js';
import { genfens } from './genfens.js';
import type { UciValue } from './protocol.js';
import { settleNodes } from './soft-nodes.js';
import { tryNet, type NetReader } from './try-net.js';

/** Starts the engine once, to learn its name and its options, and measures its binary and its net. */
export async function openUciEngine(
  choice: EngineChoice,
  { signal }: TaskOptions,
  readNet?: NetReader,
): Promise<OpenedEngine> {
  const path = findProgram(choice.engine);
  const { net, others } = splitNet(choice);
  const requireUnchanged = watchFiles(net ? [path, net] : [path]);
  const base = { path, signal, timeoutMs: choice.timeout && choice.timeout * 1000 };
  const factory = (options: Record<string, UciValue>): PlayerFactory => {
    return async ({ chess960 }) => (requireUnchanged(), UciEngine.start({ ...base, options, chess960 }));
  };

  const seen = await UciEngine.start({ ...base, options: others });
  await seen.close();
  const netOption = seen.offered.find(({ name, type }) => type === 'string' && NET_OPTION.test(name));
  if (!netOption && Object.keys(choice.options ?? {}).some((name) => NET_OPTION.test(name))) {
    throw new IgnError('BAD_ENGINE_OPTION', `${path}: ${seen.name} has no option that loads a net`);
  }
  // A statement is published, so it names a file by its digest and not by where it lay.
  const options = { ...seen.options };
  for (const [name, value] of Object.entries(options)) {
    if (seen.option(name)?.type !== 'string' || !/net|nnue|eval|weight|book/i.test(name) || !fileStatus(value))
      continue;
    options[name] = `${basename(value)} sha256:${await sha256File(value, signal)}`;
  }
  const engine = { name: seen.name, sha256: await sha256File(path, signal), options };
  const optionTypes = Object.fromEntries(seen.offered.map(({ name, type }) => [name.toLowerCase(), type]));
  const setUp = net && netOption ? [`setoption name ${netOption.name} value ${net}`] : [];
  const opened: OpenedEngine = {
    player: factory(net && netOption ? { ...others, [netOption.name]: net } : others),
    identity: { engine },
    teachers: [],
    optionTypes,
    settle: (limit) => settleNodes(seen, limit),
    genfens: (request, task) => (requireUnchanged(), genfens({ ...base, setUp }, request, task)),
  };
  if (!net) return opened;

  const artifact = await readArtifact(net);
  const isEmbedded = await binaryContains(path, net);
  const evidence: Teacher['evidence'] = netOption ? 'file' : isEmbedded ? 'binary' : 'declared';
  if (netOption) options[netOption.name] = basename(net);
  const identity: Identity = {
    engine,
    evaluation: 'nnue',
    teacher: { evidence, name: artifact.name, sha256: artifact.sha256 },
  };
  // Igel has no net to fall back on, and aborts when one does not load.
  const mayIgnoreIt = !isEmbedded && !/^Igel /.test(seen.name) && basename(netOption?.default ?? '') !== basename(net);
  const user = { identity, player: opened.player, withoutNet: netOption && mayIgnoreIt ? factory(others) : undefined };
  return {
    ...opened,
    identity,
    teachers: [artifact],
    tryNet: async (task) => tryNet(user, await readNet?.(net, choice.arch), task),
  };
}
