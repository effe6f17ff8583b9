import { statSync, type Stats } from 'node:fs';
import { basename, delimiter, join, resolve } from 'node:path';
import { IgnError, type TaskOptions } from '@ign-train/base';
import { sha256File } from '@ign-train/base/internal';
import { UciEngine, type PlayerFactory, type UciValue } from '@ign-train/chess';
import { readArtifact, type Engine, type Teacher } from '@ign-train/provenance';
import { binaryContains } from '@ign-train/provenance/internal';
import type { EngineChoice, OpenedEngine } from './engine.js';

const NET_OPTION = /^(eval ?file|nnue ?(file|path|net ?path)|net(work)? ?file|weights ?file)$/i;

/** The options that were set, in a form to compare. The net is left out: it goes by its digest, not its file's name. */
export function describeOptions({ options }: Engine): string {
  return Object.entries(options ?? {})
    .filter(([name]) => !NET_OPTION.test(name))
    .map((entry) => entry.join('='))
    .sort()
    .join(', ');
}

function fileStatus(path: string): Stats | undefined {
  try {
    const status = statSync(path);
    return status.isFile() ? status : undefined;
  } catch {
    return undefined;
  }
}

/** Debian puts engines in /usr/games, which is not on every user's PATH. */
export function findProgram(name: string): string {
  const folders = name === basename(name) ? [...(process.env.PATH ?? '').split(delimiter), '/usr/games'] : [];
  const found = [name, ...folders.flatMap((folder) => [join(folder, name), join(folder, `${name}.exe`)])].find(
    fileStatus,
  );
  if (found) return resolve(found);
  throw new IgnError('ENGINE_NOT_STARTED', `${name}: no such program; give the path of an engine`);
}

/** Returns a check that the files are as they are now. An engine rebuilt in mid-run is not the one that was hashed. */
export function watchFiles(paths: string[]): () => void {
  const stamp = (path: string): string => `${fileStatus(path)?.size} ${fileStatus(path)?.mtimeMs}`;
  const stamps = paths.map(stamp);
  return () => {
    const changed = paths.find((path, i) => stamp(path) !== stamps[i]);
    if (changed) throw new IgnError('FILE_CHANGED', `${changed}: the file changed while it was in use`);
  };
}

/** Takes the net out of the options, where it may have been given instead of, or as well as, `net`. */
export function splitNet({ net, options = {} }: EngineChoice): { net?: string; others: Record<string, UciValue> } {
  const entries = Object.entries(options);
  const named = entries.filter(([name]) => NET_OPTION.test(name)).map(([, value]) => String(value).trim());
  const nets = [...new Set([...(net === undefined ? [] : [net]), ...named].map((path) => resolve(path)))];
  if (nets.length > 1) throw new IgnError('BAD_ENGINE_OPTION', `the engine is given two nets: ${nets.join(' and ')}`);
  if (nets[0] && !fileStatus(nets[0]))
    throw new IgnError('FILE_NOT_FOUND', `${net ?? named[0]}: no such file or folder`);
  return { net: nets[0], others: Object.fromEntries(entries.filter(([name]) => !NET_OPTION.test(name))) };
}

export async function openUciEngine(choice: EngineChoice, { signal }: TaskOptions): Promise<OpenedEngine> {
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
  if (!net) return { player: factory(others), identity: { engine }, teachers: [], optionTypes };

  const artifact = await readArtifact(net);
  const isEmbedded = await binaryContains(path, net);
  const evidence: Teacher['evidence'] = netOption ? 'file' : isEmbedded ? 'binary' : 'declared';
  if (netOption) options[netOption.name] = basename(net);
  // Igel has no net to fall back on, and aborts when one does not load.
  const needsNoCheck = isEmbedded || /^Igel /.test(seen.name) || basename(netOption?.default ?? '') === basename(net);
  return {
    player: factory(netOption ? { ...others, [netOption.name]: net } : others),
    identity: { engine, evaluation: 'nnue', teacher: { evidence, name: artifact.name, sha256: artifact.sha256 } },
    teachers: [artifact],
    withoutNet: netOption && !needsNoCheck ? factory(others) : undefined,
    optionTypes,
  };
}
