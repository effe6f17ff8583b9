import { basename } from 'node:path';
import { IgnError } from '@ign-train/base';
import { type TaskOptions, sha256File } from '@ign-train/base/internal';
import {
  type EngineChoice,
  type Identity,
  type OpenedEngine,
  type SearchLimit,
  findProgram,
  BUILTIN,
  watchFiles,
  type GamePlayer,
} from '@ign-train/play/internal';
import { readArtifact } from '@ign-train/provenance';
import type { PatternNet } from '../evaluation/pattern-net.js';
import { tryEdaxNet } from '../protocols/edax-net.js';
import { edaxName, edaxSolves } from '../protocols/edax-process.js';
import { EdaxPlayer } from '../protocols/edax.js';
import { openOpponent } from '../protocols/opponent.js';
import { checkedLimit, usualSolve } from '../settings.js';

/** What the packages above give to the game: the reader of net files, and the built-in engine. */
export interface Builtin {
  name: string;
  readNet(path: string, arch?: string): Promise<PatternNet>;
  player(net?: string, arch?: string): GamePlayer;
}

function builtinLimit(limit: SearchLimit): SearchLimit {
  const { depth, solve = usualSolve(depth) } = checkedLimit(limit);
  return { ...limit, solve };
}

function edaxLimit(engine: string, limit: SearchLimit): SearchLimit {
  const { depth, solve } = checkedLimit({ ...limit, nodes: undefined });
  const least = depth && edaxSolves(depth);
  if (solve === undefined || (least && solve >= least)) return { ...limit, solve: solve ?? least };
  const cause = least
    ? `at level ${depth} Edax solves from ${least} empty squares, so --solve cannot be less`
    : 'without a depth Edax decides by itself when to solve, so it takes no --solve';
  throw new IgnError('BAD_SETTING', `${engine}: ${cause}`);
}

async function edaxAt(path: string): Promise<{ name: string; sha256: string }> {
  const name = await edaxName(path);
  if (name) return { name, sha256: await sha256File(path) };
  const cause = 'not an Edax program. Only Edax and "builtin" take an eval.dat, and make Reversi data';
  throw new IgnError('ENGINE_NOT_STARTED', `${path}: ${cause}`);
}

/** The built-in engine or an Edax: those that we can give a net. */
export async function openReversiEngine(builtin: Builtin, choice: EngineChoice): Promise<OpenedEngine> {
  const { engine, net, options = {}, timeout } = choice;
  const arch = typeof choice.arch === 'string' ? choice.arch : undefined;
  if (Object.keys(options).length > 0)
    throw new IgnError(
      'BAD_ARGUMENT',
      `${engine}: in reversi, --option applies only to an opponent over GTP or NBoard`,
    );
  const path = engine === BUILTIN ? undefined : findProgram(engine);
  const requireUnchanged = watchFiles([path, net].filter((file) => file !== undefined));
  const file = net === undefined ? undefined : await builtin.readNet(net, arch);
  const teachers = net === undefined ? [] : [await readArtifact(net)];
  const [teacher] = teachers.map(({ name, sha256 }) => ({ evidence: 'file' as const, name, sha256 }));
  const program = path ? await edaxAt(path) : { name: builtin.name };
  const identity: Identity = { engine: program, evaluation: teacher ? 'fm' : 'hce', teacher };
  if (!path) {
    return {
      identity,
      teachers,
      settle: builtinLimit,
      async player() {
        requireUnchanged();
        return builtin.player(net, arch);
      },
      tryNet: file && (async () => ({ verdict: 'confirmed', scoreUnit: 1 })),
    };
  }

  const start = (): EdaxPlayer => {
    requireUnchanged();
    return new EdaxPlayer({ name: program.name, path, net: net!, timeout });
  };
  function settle(limit: SearchLimit): SearchLimit {
    if (!file)
      throw new IgnError('BAD_SETTING', `${engine}: Edax needs an eval.dat; give it as --net or --opponent-net`);
    return edaxLimit(engine, limit);
  }
  return {
    identity,
    teachers,
    settle,
    player: async () => start(),
    tryNet: file && ((task) => tryEdaxNet(start(), file, teacher.name!, task)),
  };
}

/** A side of a match, which may also be any program that speaks GTP or NBoard. */
export function openContestant(builtin: Builtin, choice: EngineChoice, task?: TaskOptions): Promise<OpenedEngine> {
  const { engine, net, options = {} } = choice;
  const isEdax = Object.keys(options).length === 0 && (net !== undefined || /edax/i.test(basename(engine)));
  return engine === BUILTIN || isEdax ? openReversiEngine(builtin, choice) : openOpponent(choice, task);
}
