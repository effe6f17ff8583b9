import { IgnError } from '@ign-train/base';
import { sha256File } from '@ign-train/base/internal';
import { findProgram, pickSettings } from '@ign-train/core/internal';
import type { EngineChoice, Identity, OpenedEngine, SearchLimit } from '@ign-train/play';
import { BUILTIN, watchFiles } from '@ign-train/play/internal';
import { readArtifact } from '@ign-train/provenance';
import { EvalFile } from '../net/eval-file.js';
import { limitSchemas } from '../settings.js';
import { BUILTIN_NAME, threadPlayer } from './builtin.js';
import { edaxName, EdaxPlayer, edaxSolves, tryEdaxNet } from './edax.js';

const SOLVE_ON_TIME = 10;
const MAX_DEFAULT_SOLVE = 18;

function checked(limit: SearchLimit): SearchLimit {
  if (limit.nodes ?? limit.softNodes) throw new IgnError('BAD_ARGUMENT', '--nodes does not apply to reversi');
  pickSettings(limitSchemas, { ...limit, moveTime: limit.moveTimeMs }, {});
  return limit;
}

function builtinLimit(limit: SearchLimit): SearchLimit {
  const { depth, solve = depth ? Math.min(2 * depth, MAX_DEFAULT_SOLVE) : SOLVE_ON_TIME } = checked(limit);
  return { ...limit, solve };
}

export async function openReversiEngine({ engine, net, options = {}, timeout }: EngineChoice): Promise<OpenedEngine> {
  if (Object.keys(options).length > 0) throw new IgnError('BAD_ARGUMENT', '--option does not apply to reversi');
  const path = engine === BUILTIN ? undefined : findProgram(engine);
  const requireUnchanged = watchFiles([path, net].filter((file) => file !== undefined));
  const file = net === undefined ? undefined : await EvalFile.read(net);
  const teachers = net === undefined ? [] : [await readArtifact(net)];
  const [teacher] = teachers.map(({ name, sha256 }) => ({ evidence: 'file' as const, name, sha256 }));
  const program = path ? { name: await edaxName(path), sha256: await sha256File(path) } : { name: BUILTIN_NAME };
  const identity: Identity = { engine: program, evaluation: teacher ? 'fm' : 'hce', teacher };
  if (!path) {
    return {
      ...{ identity, teachers, settle: builtinLimit },
      player: async () => (requireUnchanged(), threadPlayer(net)),
      tryNet: file && (async () => ({ verdict: 'confirmed', scoreUnit: 1 })),
    };
  }

  const start = (): EdaxPlayer => (
    requireUnchanged(),
    new EdaxPlayer({ name: program.name, path, net: net!, timeout })
  );
  function settle(limit: SearchLimit): SearchLimit {
    const { depth, solve } = checked(limit);
    if (file && depth && (solve ?? edaxSolves(depth)) === edaxSolves(depth)) return { depth, solve: edaxSolves(depth) };
    const need = 'Edax needs an eval.dat (--net) and a level (--depth), which also sets when it solves';
    throw new IgnError('BAD_SETTING', `${engine}: ${need}`);
  }
  return {
    ...{ identity, teachers, settle },
    player: async () => start(),
    tryNet: file && ((task) => tryEdaxNet(start(), file, teacher.name!, task)),
  };
}
