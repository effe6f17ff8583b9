import { IgnError } from '@ign-train/core';
import { readArtifact } from '@ign-train/provenance';
import type { EngineChoice, OpenedEngine } from './engine.js';
import { splitNet, watchFiles } from './uci-engine.js';

/** What `--engine` is given for the built-in engine. A program of this name is reached as `./builtin`. */
export const BUILTIN = 'builtin';

export async function openBuiltinEngine(choice: EngineChoice): Promise<OpenedEngine> {
  const { DEFAULT_HASH_MB, ENGINE_NAME, builtinPlayers } = await import('@ign-train/engine');
  const { net: path, others } = splitNet(choice);
  let hashMb = DEFAULT_HASH_MB;
  for (const [name, value] of Object.entries(others)) {
    if (/^hash$/i.test(name)) hashMb = Number(value);
    else if (!(/^threads$/i.test(name) && Number(value) === 1)) {
      throw new IgnError(
        'BAD_ENGINE_OPTION',
        `the built-in engine takes Hash, EvalFile and Threads=1, not ${name}=${value}`,
      );
    }
  }
  const engine = { name: ENGINE_NAME, options: { Hash: String(hashMb) } };
  if (!path) return { player: builtinPlayers({ hashMb }), identity: { engine, evaluation: 'hce' }, teachers: [] };

  const { loadNnueNet } = await import('@ign-train/nnue');
  const requireUnchanged = watchFiles([path]);
  const [artifact, net] = [await readArtifact(path), await loadNnueNet(path)];
  requireUnchanged();
  const { name, sha256 } = artifact;
  return {
    player: builtinPlayers({ net, hashMb }),
    identity: { engine, evaluation: 'nnue', teacher: { evidence: 'file', name, sha256 } },
    teachers: [artifact],
  };
}
