// `net check`: one command proves a net, or a description, against an engine.
import { existsSync } from 'node:fs';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { IgnError } from '@ign-train/base';
import { type TaskOptions, readLimited, settle, writeOutput, type OptionsOf } from '@ign-train/base/internal';
import { askEngine, checkedPositions, type AskedEngine } from '@ign-train/chess/internal';
import { isCheckpoint } from '@ign-train/core/internal';
import { loadArchitecture, type Architecture } from '@ign-train/nnue';
import { nnueFamily, NnueNet, compareWithEngine, testNet, type NetComparison } from '@ign-train/nnue/internal';
import { runBuild } from '@ign-train/play/internal';
import { checkNetOptions } from '../options/check-net.js';
import { openNet } from './nets.js';

export interface CheckNetOptions extends OptionsOf<typeof checkNetOptions, 'file'>, TaskOptions {}

export interface CheckedNet extends NetComparison {
  /** The name that the engine gave. */
  engine: string;
  arch: string;
  /** The net that was compared, unless that was a test net which is not kept. */
  net?: string;
  isTestNet: boolean;
}

const MAX_NET_BYTES = 1 << 30;
/** A formula leaves out what a search adds of its own, which is worth a few percent. */
const FORMULA_TOLERANCE = 0.1;

/** A description that is given is the one on trial, whatever a manifest says. */
async function openForCheck(path: string, options: CheckNetOptions): Promise<NnueNet> {
  if (await isCheckpoint(path))
    throw new IgnError('BAD_ARGUMENT', `${path} is a checkpoint, which no engine loads; export its net first`);
  const { description } =
    options.arch === undefined ? { description: undefined } : await loadArchitecture(options.arch);
  const given = description && (await nnueFamily.readNet(await readLimited(path, MAX_NET_BYTES), path, description));
  const net = given ?? (await openNet(path)).net;
  if (net instanceof NnueNet) return net;
  throw new IgnError('BAD_ARGUMENT', `${path} is a ${net.arch} net; only a chess engine's NNUE net can be checked`);
}

const showsNothing = (net: NnueNet): boolean => new Set(checkedPositions().map((fen) => net.value(fen))).size < 10;

async function builtWith(path: string, options: CheckNetOptions, folder: string): Promise<AskedEngine> {
  const { build: command } = options;
  // Beside the folder, so that the log of a build that fails is left.
  const log = `${folder}.log`;
  if (command) await runBuild({ command, cwd: process.cwd(), net: path }, log, options);
  await rm(log, { force: true });
  return askEngine(options, options);
}

async function compare(
  net: NnueNet,
  path: string,
  engine: AskedEngine,
  task: TaskOptions,
): Promise<Omit<CheckedNet, 'isTestNet'>> {
  const comparison = await compareWithEngine(net, resolve(path), engine);
  const far = comparison.units?.find(
    ({ measured, formula }) => measured && formula && Math.abs(measured / formula - 1) > FORMULA_TOLERANCE,
  );
  if (far) {
    const found = `${engine.name} prints ${far.measured} for 100 of the net's units at a material of ${far.material}`;
    task.onWarning?.(
      `${found}, but its formula gives ${far.formula}; check engine.score and engine.pawn before you train`,
    );
  }
  return { engine: engine.name, arch: net.arch, net: path, ...comparison };
}

/** Without a build command, an engine that embeds its net is checked by the same command once it has been rebuilt. */
async function checkTestNet(architecture: Architecture, options: CheckNetOptions, folder: string): Promise<CheckedNet> {
  const net = testNet(architecture);
  const bytes = net.toBytes();
  const name = `${architecture.name.replace('@', '-')}-test${nnueFamily.extension(architecture.description)}`;
  const isKept = options.out !== undefined || !(options.build || (await askEngine(options, options)).loadsNets);
  const path = isKept ? (options.out ?? name) : join(folder, name);
  const isThere = existsSync(path) && (await readFile(path)).equals(bytes);
  if (!isThere) await (isKept ? writeOutput(path, bytes, options) : writeFile(path, bytes));
  const engine = await builtWith(path, options, folder);
  const checked = { ...(await compare(net, path, engine, options)), net: isKept ? path : undefined, isTestNet: true };
  if (checked.passed || isThere || engine.loadsNets || options.build) return checked;
  return {
    ...checked,
    mistake: `the net: ${engine.name} loads none, so build it with ${path} and run this again, or give --build`,
  };
}

async function check(path: string | undefined, options: CheckNetOptions, folder: string): Promise<CheckedNet> {
  if (path === undefined) {
    if (options.arch === undefined)
      throw new IgnError('BAD_ARGUMENT', 'name a net, or give --arch to check with a test net');
    return checkTestNet(await loadArchitecture(options.arch), options, folder);
  }
  const net = await openForCheck(path, options);
  const engine = await builtWith(path, options, folder);
  const checked = { ...(await compare(net, path, engine, options)), isTestNet: false };
  if (!checked.passed || !showsNothing(net)) return checked;
  const cause = `${path} gives nearly the same value everywhere, as an untrained net does, so it can show no fault`;
  if (!engine.loadsNets && !options.build) throw new IgnError('BAD_ARGUMENT', `${cause}; leave it out and give --arch`);
  options.onWarning?.(`${cause}; a test net of its architecture is checked too`);
  return checkTestNet(net.architecture, options, folder);
}

/** Compares an engine's `eval` with a net, exactly. Without `path` it makes a test net for `arch`. */
export async function checkNet(path: string | undefined, given: CheckNetOptions): Promise<CheckedNet> {
  const options = await settle(checkNetOptions, { ...given, file: path });
  const folder = await mkdtemp(join(tmpdir(), 'ign-check-'));
  try {
    return await check(path, options, folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
