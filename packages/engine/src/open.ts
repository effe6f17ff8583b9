// Chess as the toolkit plays it: with UCI engines, whose nets are read here, and with the built-in engine.
import { IgnError } from '@ign-train/base';
import { type TaskOptions } from '@ign-train/base/internal';
import { chessGame, type ChessGame, type NetKnowledge } from '@ign-train/chess/internal';
import { isOnnxFile } from '@ign-train/core/internal';
import { loadArchitecture, loadNnueNet } from '@ign-train/nnue';
import { netValues, pawnOf } from '@ign-train/nnue/internal';
import {
  type EngineChoice,
  type OpenedEngine,
  BUILTIN,
  splitNet,
  watchFiles,
  type ServeOptions,
} from '@ign-train/play/internal';
import { readArtifact } from '@ign-train/provenance';
import { loadZeroNet } from '@ign-train/zero';
import { TREE_DEFAULTS, treeSettings } from '@ign-train/zero/internal';
import { ENGINE_NAME, TREE_ENGINE_NAME } from './identity.js';
import { builtinPlayers } from './player.js';
import { DEFAULT_HASH_MB } from '@ign-train/chess/portable';
import { treePlayers } from './tree-player.js';
import { serveUci } from './uci/session.js';

interface Search extends Pick<OpenedEngine, 'player'> {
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
  const options = { ...defaults };
  const known = Object.keys(defaults);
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
  const options = readOptions(choice, { Hash: DEFAULT_HASH_MB }, 'the built-in engine');
  const net = path ? await loadNnueNet(path, choice.arch) : undefined;
  const player = builtinPlayers({ net, hashMb: options.Hash });
  return { player, name: ENGINE_NAME, options, evaluation: net ? 'nnue' : 'hce' };
}

async function openTreeSearch(choice: EngineChoice, path: string): Promise<Search> {
  const options = treeSettings(readOptions(choice, TREE_DEFAULTS, 'with a zero net, the built-in engine'));
  const player = treePlayers(await loadZeroNet(path), options);
  return { player, name: TREE_ENGINE_NAME, options: { ...options }, evaluation: 'zero' };
}

async function openBuiltin(choice: EngineChoice): Promise<OpenedEngine> {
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
    // It evaluates with our own pass over the very bytes that were hashed.
    tryNet: teacher && (async () => ({ verdict: 'confirmed', scoreUnit: 100 })),
    settle(limit) {
      if (evaluation !== 'zero' || limit.softNodes === undefined) return limit;
      throw new IgnError('BAD_SETTING', 'a tree search has no iterations, and so no soft limit; use --nodes');
    },
  };
}

const nets: NetKnowledge = {
  async read(path, arch, engineName) {
    const net = await loadNnueNet(path, arch).catch((error) => {
      const isUnknown = error instanceof IgnError && ['BAD_NET', 'TOO_LARGE'].includes(error.code);
      return isUnknown && arch === undefined ? undefined : Promise.reject(error);
    });
    return net && netValues(net, engineName);
  },
  pawnOf,
};

async function serve(options: ServeOptions): Promise<void> {
  if ((options.depth ?? options.moveTime ?? options.solve) === undefined) return serveUci(options);
  throw new IgnError(
    'BAD_ARGUMENT',
    '--depth, --move-time and --solve are for Reversi; in chess, "go" gives the limit',
  );
}

const game = chessGame({ openBuiltin, nets });

/** A replay must read the teacher in the same way, so an architecture that was given goes into the statement. */
async function openEngine(choice: EngineChoice, task?: TaskOptions): Promise<OpenedEngine> {
  const opened = await game.openEngine(choice, task);
  if (choice.arch === undefined || opened.identity.evaluation !== 'nnue') return opened;
  const { description } = await loadArchitecture(choice.arch);
  return { ...opened, teachers: opened.teachers.map((teacher) => ({ ...teacher, description })) };
}

export const chess: ChessGame = { ...game, openEngine, serve };
