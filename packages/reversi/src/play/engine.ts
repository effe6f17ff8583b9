import { IgnError } from '@ign-train/base';
import { sha256File } from '@ign-train/base/internal';
import { pickSettings } from '@ign-train/core/internal';
import { readArtifact, type Artifact, type Source } from '@ign-train/provenance';
import manifest from '../../package.json' with { type: 'json' };
import { EvalFile } from '../net/eval-file.js';
import { limitSchemas } from '../settings.js';
import { edaxName, edaxSolves } from './edax.js';
import { BUILTIN, type PlayerSettings } from './player.js';

/** Give either `depth` or `moveTime`. */
export type ReversiEngine = Omit<PlayerSettings, 'solve'> & { solve?: number };

export interface IdentifiedEngine {
  /** What a statement says of this engine. */
  identity: Pick<Source, 'engine' | 'evaluation' | 'teacher'> & { engine: { name: string } };
  /** The net with its lineage, for the manifest. */
  teachers: Artifact[];
}

const SOLVE_ON_TIME = 10;
const MAX_DEFAULT_SOLVE = 18;

/** Measures what a statement says about an engine and its net. */
export async function identifyEngine({
  engine,
  net,
}: Pick<ReversiEngine, 'engine' | 'net'>): Promise<IdentifiedEngine> {
  if (net !== undefined) await EvalFile.read(net);
  const teachers = net === undefined ? [] : [await readArtifact(net)];
  const program =
    engine === BUILTIN
      ? { name: `ign-train ${manifest.version}` }
      : { name: await edaxName(engine), sha256: await sha256File(engine) };
  const [teacher] = teachers.map(({ name, sha256 }) => ({ evidence: 'file' as const, name, sha256 }));
  return { identity: { engine: program, evaluation: teacher ? 'fm' : 'hce', teacher }, teachers };
}

/** Checks a choice of engine, net and limit, and fills in when it starts to solve. */
export function playerOf(choice: ReversiEngine): PlayerSettings {
  const { engine, net, timeout } = choice;
  const { depth, moveTime, solve } = pickSettings<Partial<PlayerSettings>>(limitSchemas, choice, {});
  if ((depth === undefined) === (moveTime === undefined)) {
    throw new IgnError('BAD_SETTING', 'give one limit: a depth or, in a match, a move time');
  }
  const player = { engine, net, timeout, depth, moveTime };
  if (engine === BUILTIN)
    return { ...player, solve: solve ?? (depth ? Math.min(2 * depth, MAX_DEFAULT_SOLVE) : SOLVE_ON_TIME) };
  if (net !== undefined && depth !== undefined && solve === undefined) return { ...player, solve: edaxSolves(depth) };
  throw new IgnError(
    'BAD_SETTING',
    `${engine}: Edax needs an eval.dat (--net) and a level (--depth), which also sets when it solves`,
  );
}
