// Programs that only play. We cannot give them a net or confirm their search, so they never label data.
import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { IgnError } from '@ign-train/base';
import { type TaskOptions, sha256File } from '@ign-train/base/internal';
import {
  type EngineChoice,
  type OpenedEngine,
  type Player,
  type SearchLimit,
  findProgram,
  EngineProcess,
  watchFiles,
} from '@ign-train/play/internal';
import { checkedLimit, usualSolve } from '../settings.js';
import { askGtp, GtpPlayer } from './gtp-player.js';
import { greetNboard, NboardPlayer } from './nboard-player.js';
import { patienceMs, type Program } from './program.js';

export const PROTOCOLS = ['gtp', 'nboard'] as const;
export type Protocol = (typeof PROTOCOLS)[number];

const OPTIONS = ['protocol', 'args', 'folder'];
const MAX_RHINO_DEPTH = 20;

function readOptions({ engine, options = {} }: EngineChoice): { protocol?: Protocol; args: string[]; folder?: string } {
  const refuse = (cause: string): never => {
    throw new IgnError('BAD_ENGINE_OPTION', `${engine}: ${cause}`);
  };
  const stray = Object.keys(options).find((name) => !OPTIONS.includes(name));
  if (stray) refuse(`a Reversi opponent takes the options protocol, args and folder, not "${stray}"`);
  const protocol = options.protocol === undefined ? undefined : (String(options.protocol).toLowerCase() as Protocol);
  if (protocol !== undefined && !PROTOCOLS.includes(protocol))
    refuse(`the protocol is gtp or nboard, not "${protocol}"`);
  const words = [...String(options.args ?? '').matchAll(/"([^"]*)"|\S+/g)];
  const folder = options.folder === undefined ? undefined : String(options.folder);
  if (folder !== undefined && !statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    refuse(`${folder} is no folder`);
  return { protocol, args: words.map(([word, quoted]) => quoted ?? word), folder };
}

interface Command extends Program {
  args: string[];
  folder?: string;
}

async function withProcess<T>(
  { path, args, folder }: Command,
  work: (engine: EngineProcess) => Promise<T>,
): Promise<T> {
  const engine = await EngineProcess.start(path, args, folder);
  return work(engine).finally(() => engine.close());
}

/** Both protocols' engines pass over a command that they do not know. */
async function findProtocol(program: Command): Promise<Protocol> {
  let protocol: Protocol | undefined;
  const hear = (line: string): boolean =>
    !!(protocol = /^[=?](?!==)/.test(line) ? 'gtp' : /^pong\b/.test(line) ? 'nboard' : undefined);
  try {
    await withProcess(program, (engine) => engine.ask('nboard 2\nping 1\nprotocol_version', patienceMs(program), hear));
    return protocol!;
  } catch (error) {
    if (!(error instanceof IgnError) || error.kind !== 'failure') throw error;
    const advice = 'It seems to speak neither GTP nor NBoard. If a flag turns one on, give it as the option args=FLAG';
    throw new IgnError('ENGINE_NOT_STARTED', `${error.message}\n${advice}`, { cause: error });
  }
}

async function gtpName(engine: EngineProcess, timeoutMs: number): Promise<string> {
  const [, ...replies] = await askGtp(engine, ['protocol_version', 'name', 'version'], timeoutMs);
  return replies.flatMap(({ isSuccess, text }) => (isSuccess ? [text] : [])).join(' ');
}

const greet = (engine: EngineProcess, protocol: Protocol, timeoutMs: number): Promise<string | undefined> =>
  protocol === 'gtp' ? gtpName(engine, timeoutMs) : greetNboard(engine, timeoutMs);

/** Starts the program to learn its protocol and its name. */
async function meet(command: Command, given?: Protocol): Promise<{ program: Command; protocol: Protocol }> {
  const protocol = given ?? (await findProtocol(command));
  const said = await withProcess(command, (engine) => greet(engine, protocol, patienceMs(command)));
  // Over NBoard a name often ends in the depth.
  const name = said?.replace(protocol === 'nboard' ? /(?<=[a-z])\s*1$/i : /$/, '').slice(0, 100);
  return { program: { ...command, name: name || command.name }, protocol };
}

const hasCrashed = (error: unknown): boolean =>
  error instanceof IgnError && (error.code === 'ENGINE_CRASHED' || hasCrashed(error.cause));

export async function openOpponent(choice: EngineChoice, { onWarning }: TaskOptions = {}): Promise<OpenedEngine> {
  const { protocol: given, args, folder } = readOptions(choice);
  const path = findProgram(choice.engine);
  const requireUnchanged = watchFiles([path]);
  const command = { name: basename(path), path, timeout: choice.timeout, args, folder };
  const patience = patienceMs(command);
  const { program, protocol } = await meet(command, given).catch((error) => {
    if (folder !== undefined || !hasCrashed(error)) throw error;
    // Some programs, such as NTest, find their files only from their own folder.
    return meet({ ...command, folder: dirname(realpathSync(path)) }, given).catch(() => Promise.reject(error));
  });
  if (choice.net !== undefined)
    throw new IgnError('NET_NOT_LOADED', `${choice.engine}: no net can be given to an engine over ${protocol}`);
  if (/^edax/i.test(program.name) && existsSync(join(program.folder ?? '', 'edax.ini')))
    onWarning?.(
      `${program.name} reads the edax.ini in the folder where it starts, which may change its limit; with a net it does not`,
    );

  // GTP has no depth, but GRhino takes one as it starts.
  const takesDepth = protocol === 'nboard' || (/grhino/i.test(program.name) && args.length === 0);
  let limitArgs: string[] = [];
  function settle(asked: SearchLimit): SearchLimit {
    const { depth, moveTimeMs } = checkedLimit(asked);
    const refuse = (cause: string): never => {
      throw new IgnError(
        'BAD_SETTING',
        `${program.name}: ${cause}; --opponent-depth gives an opponent a limit of its own`,
      );
    };
    if (protocol === 'nboard' && !depth) refuse('the NBoard protocol has a depth, and no clock');
    if (moveTimeMs && moveTimeMs % 1000) refuse('GTP counts time in whole seconds');
    if (protocol === 'gtp' && takesDepth && depth) {
      const solve = asked.solve ?? usualSolve(depth);
      if (solve < 1 || Math.max(depth, solve) > MAX_RHINO_DEPTH)
        refuse(`it searches and solves from 1 to ${MAX_RHINO_DEPTH} deep`);
      limitArgs = [`--mid=${depth}`, `--end=${solve}`, `--win=${solve}`, '--book=0'];
      return { depth, solve };
    }
    if (depth && !takesDepth)
      onWarning?.(`GTP has no depth, so ${program.name} plays at the level that it starts with`);
    else if (asked.solve !== undefined) onWarning?.(`${program.name} decides by itself when to solve`);
    return { depth: takesDepth ? depth : undefined, moveTimeMs };
  }

  async function player(): Promise<Player> {
    requireUnchanged();
    const engine = await EngineProcess.start(path, [...args, ...limitArgs], program.folder);
    await greet(engine, protocol, patience).catch((error) => engine.close().then(() => Promise.reject(error)));
    return protocol === 'gtp' ? new GtpPlayer(program, engine) : new NboardPlayer(program, engine);
  }
  const options = { protocol, ...(args.length > 0 && { args: String(choice.options!.args) }) };
  const engine = { name: program.name, sha256: await sha256File(path), options };
  return { identity: { engine }, teachers: [], player, settle, givesNoScores: protocol === 'gtp' };
}
