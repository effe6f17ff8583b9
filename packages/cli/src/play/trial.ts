import { IgnError, type TaskOptions } from '@ign-train/base';
import type { SearchLimit } from '@ign-train/chess';
import { probePlayer, requireUnclamped, type Labeller, type Probe } from '@ign-train/chess/internal';
import type { OpenedEngine } from './engine.js';

/** Probes an engine, and adds the likely cause when it crashes for want of a net. */
async function probe(
  { player, identity, optionTypes }: OpenedEngine,
  limit: SearchLimit,
  task: TaskOptions,
): Promise<Probe> {
  try {
    return await probePlayer(player, limit, task);
  } catch (error) {
    if (!(error instanceof IgnError && error.code === 'ENGINE_CRASHED' && optionTypes?.evalfile) || identity.teacher) {
      throw error;
    }
    const message = `${error.message}\nIt has an EvalFile option and was given no net; it may need one`;
    throw new IgnError(error.code, message, { kind: 'failure', cause: error });
  }
}

/** Why the engine may not be using the net that it was given, if there is reason to think so. */
async function doubtAboutNet(
  { identity: { engine, teacher }, withoutNet }: OpenedEngine,
  withNet: () => Promise<Probe>,
  limit: SearchLimit,
  { signal }: TaskOptions,
): Promise<string | undefined> {
  if (teacher?.evidence === 'declared') {
    return `${engine.name} has no option that loads a net, and the bytes of ${teacher.name} are not in its binary`;
  }
  if (!withoutNet) return undefined;
  const { scores } = await withNet();
  // An engine that cannot play without a net is plainly using this one.
  const other = await probePlayer(withoutNet, limit, { signal, restarts: 0 }).catch(() => undefined);
  signal?.throwIfAborted();
  if (String(other?.scores) !== String(scores)) return undefined;
  return `${engine.name} gives the same scores with ${teacher!.name} as without it, so it seems not to have loaded it`;
}

/** An engine as the source of labels. Its probe refuses clamped scores, and warns of whatever else is amiss. */
export function labellerOf(
  engine: OpenedEngine,
  limit: SearchLimit,
  options: TaskOptions & { allowClamped?: boolean },
): Labeller {
  const { identity, teachers } = engine;
  const { allowClamped, signal, onWarning } = options;
  async function tryIt(): Promise<boolean> {
    const { name, options: uciOptions = {} } = identity.engine;
    const found = await probe(engine, limit, { signal, onWarning });
    if (!allowClamped && !engine.neverClamps) requireUnclamped(found, name);
    const doubt = await doubtAboutNet(engine, async () => found, limit, { signal });
    if (doubt) onWarning?.(identity.teacher?.evidence === 'declared' ? `${doubt}; it is recorded as declared` : doubt);
    const hasThreads = Object.entries(uciOptions).some(
      ([option, value]) => /^threads$/i.test(option) && Number(value) > 1,
    );
    if (found.deterministic && !hasThreads) return true;
    onWarning?.(`${name} is not deterministic as it is set up, so nobody can audit this data`);
    return false;
  }
  return { identity, teachers, probe: tryIt };
}

/** Fails unless an engine that is to be rated uses the net that it was given. */
export async function requireNetInUse(engine: OpenedEngine, { signal }: TaskOptions): Promise<void> {
  const limit = { depth: 3 };
  const withNet = (): Promise<Probe> => probePlayer(engine.player, limit, { signal, restarts: 0 });
  const doubt = await doubtAboutNet(engine, withNet, limit, { signal });
  if (doubt) throw new IgnError('NET_NOT_LOADED', doubt);
}
