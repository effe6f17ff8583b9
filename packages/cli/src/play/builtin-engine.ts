import { IgnError } from '@ign-train/base';
import { isOnnxFile } from '@ign-train/core/internal';
import { readArtifact } from '@ign-train/provenance';
import { loadZeroNet } from '@ign-train/zero';
import { TREE_DEFAULTS, treeSettings } from '@ign-train/zero/internal';
import type { EngineChoice, OpenedEngine } from './engine.js';
import { splitNet, watchFiles } from './uci-engine.js';

/** What `--engine` is given for the built-in engine. A program of this name is reached as `./builtin`. */
export const BUILTIN = 'builtin';

interface Search {
  player: OpenedEngine['player'];
  name: string;
  options: Record<string, number>;
  evaluation: 'hce' | 'nnue' | 'zero';
}

/** Whether this is the built-in engine with a zero net. */
export async function isTreeSearch(choice: EngineChoice): Promise<boolean> {
  const net = choice.engine === BUILTIN && splitNet(choice).net;
  return Boolean(net) && isOnnxFile(net as string);
}

/** The options as numbers, under the names that `defaults` has for them. */
function readOptions<Options extends object>(choice: EngineChoice, defaults: Options, engine: string): Options {
  const [options, known] = [{ ...defaults }, Object.keys(defaults)];
  for (const [name, value] of Object.entries(splitNet(choice).others)) {
    const option = known.find((other) => other.toLowerCase() === name.toLowerCase());
    if (option) Object.assign(options, { [option]: Number(value) });
    else if (!(/^threads$/i.test(name) && Number(value) === 1)) {
      const offered = `${known.join(', ')}, EvalFile and Threads=1`;
      throw new IgnError('BAD_ENGINE_OPTION', `${engine} takes ${offered}, not ${name}=${value}`);
    }
  }
  return options;
}

async function openAlphaBeta(choice: EngineChoice, path?: string): Promise<Search> {
  const { ENGINE_NAME, builtinPlayers } = await import('@ign-train/engine');
  const { DEFAULT_HASH_MB } = await import('@ign-train/engine/internal');
  const { loadNnueNet } = await import('@ign-train/nnue');
  const options = readOptions(choice, { Hash: DEFAULT_HASH_MB }, 'the built-in engine');
  const net = path ? await loadNnueNet(path) : undefined;
  const player = builtinPlayers({ net, hashMb: options.Hash });
  return { player, name: ENGINE_NAME, options, evaluation: net ? 'nnue' : 'hce' };
}

async function openTreeSearch(choice: EngineChoice, path: string): Promise<Search> {
  const { treePlayers } = await import('@ign-train/engine');
  const { TREE_ENGINE_NAME } = await import('@ign-train/engine/internal');
  const options = treeSettings(readOptions(choice, TREE_DEFAULTS, 'with a zero net, the built-in engine'));
  const player = treePlayers(await loadZeroNet(path), options);
  return { player, name: TREE_ENGINE_NAME, options: { ...options }, evaluation: 'zero' };
}

export async function openBuiltinEngine(choice: EngineChoice): Promise<OpenedEngine> {
  const { net: path } = splitNet(choice);
  const requireUnchanged = watchFiles(path ? [path] : []);
  const teachers = path ? [await readArtifact(path)] : [];
  const search = await ((await isTreeSearch(choice)) ? openTreeSearch(choice, path!) : openAlphaBeta(choice, path));
  requireUnchanged();
  const { player, name, evaluation } = search;
  const options = Object.fromEntries(Object.entries(search.options).map(([option, value]) => [option, String(value)]));
  const [teacher] = teachers.map(({ name, sha256 }) => ({ evidence: 'file' as const, name, sha256 }));
  return {
    player,
    identity: { engine: { name, options }, evaluation, ...(teacher && { teacher }) },
    teachers,
    neverClamps: true,
  };
}
