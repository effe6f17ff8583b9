// Starts a real Edax, or Edax FM, so that nothing but our options decides how it searches.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { IgnError } from '@ign-train/base';
import { type SearchLimit, EngineProcess, launch } from '@ign-train/play/internal';
import type { Program } from './program.js';

/** Depth, perhaps with a certainty; score; time, nodes and speed; then the best line. */
export const HINT = /^>*\s*(\d+)(?:@\d+%)?\s+[<>?]?([+-]\d+)\s[\s\d:.]*([a-h][1-8])/i;
/** At this level Edax deepens until it has solved the game. */
export const TOP_LEVEL = 60;
const VERSION_TIMEOUT_MS = 10_000;
const TABLE_BITS_ON_TIME = 20;
const MAX_TABLE_BITS = 22;

/**
 * Edax reads an `edax.ini` in its working folder, so it gets an empty one. A script that starts it may go to another,
 * and so whatever in that file would change a search is also set back on the command line, which Edax reads later.
 */
const USUAL_OPTIONS = (
  '-n-tasks 1 -book-usage off -ponder off -mode 3 -verbose 0 -width 80 -auto-quit off -auto-start off -auto-store off ' +
  '-repeat 0 -alpha -64 -beta 64 -probcut-d 0.25 -inc-pvnode-sort-depth 0 -inc-cutnode-sort-depth -2 -inc-allnode-sort-depth -3'
).split(' ');
/** A thousand years mean no clock. */
const NO_CLOCK = '8766000:0:0';

/** At this level, Edax is exact from this many empty squares, if not sooner. */
export const edaxSolves = (level: number): number => 2 * Math.min(level, 10);

const newFolder = (): Promise<string> => mkdtemp(join(tmpdir(), 'ign-train-edax-'));
const removeFolder = (folder: string): Promise<void> => rm(folder, { recursive: true, force: true });

/** Such as `Edax 4.6`. Undefined for another program. */
export async function edaxName(path: string): Promise<string | undefined> {
  const cwd = await newFolder();
  const { child, kill } = launch(path, ['-version', '-help'], { cwd, stdio: ['ignore', 'pipe', 'pipe'] });
  const timer = setTimeout(kill, VERSION_TIMEOUT_MS);
  let output = '';
  for (const pipe of [child.stdout, child.stderr])
    pipe?.on('data', (bytes) => output.length < 1 << 16 && (output += bytes));
  await new Promise((ended) => child.once('close', ended).once('error', ended));
  clearTimeout(timer);
  await removeFolder(cwd);
  const version = /Edax\b.*\bversion (\S+)/.exec(output)?.[1];
  return version && `Edax ${version}`;
}

export interface EdaxSettings extends Program {
  /** The path of its eval.dat. */
  net: string;
}

/** But on time, the table is cleared for each position, so a short search wants a small one. */
function tableBits({ depth, solve = 0, nodes }: SearchLimit): number {
  if (nodes) return Math.max(10, Math.min(MAX_TABLE_BITS, Math.ceil(Math.log2(nodes)) - 2));
  return depth ? Math.min(MAX_TABLE_BITS, 10 + Math.max(depth, solve >> 1)) : TABLE_BITS_ON_TIME;
}

/** The limit sets the size of Edax's table, so the process starts when it is first needed. */
export class EdaxProcess {
  #running?: Promise<{ engine: EngineProcess; folder: string }>;
  #level?: number;
  #isClosed = false;

  constructor(readonly settings: EdaxSettings) {}

  async engine(limit: SearchLimit): Promise<EngineProcess> {
    if (this.#isClosed)
      throw new IgnError('ENGINE_CLOSED', `${this.settings.path}: the engine was closed`, { kind: 'failure' });
    return (await (this.#running ??= this.#start(limit))).engine;
  }

  /** What must be sent for the next search to have this level. */
  levelCommands(level: number, { nodes }: SearchLimit): string[] {
    if (level === this.#level) return [];
    this.#level = level;
    // Setting the level makes Edax forget a move time.
    return nodes ? [`level ${level}`, 'move-time 1'] : [`level ${level}`];
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    const running = await this.#running?.catch(() => undefined);
    await running?.engine.close();
    if (running) await removeFolder(running.folder);
  }

  async #start(limit: SearchLimit): Promise<{ engine: EngineProcess; folder: string }> {
    const { depth, nodes } = limit;
    const folder = await newFolder();
    // As it starts, Edax searches the first position at its level, for its book.
    this.#level = Math.min(depth ?? 1, 10);
    const options = {
      'eval-file': resolve(this.settings.net),
      level: this.#level,
      'hash-table-size': tableBits(limit),
      // It writes an opening book even when told not to use one.
      'book-file': join(folder, 'book.dat'),
      echo: depth || nodes ? 'off' : 'on',
      // With `nps`, its clock counts nodes, and a move gets one second of it.
      nps: nodes ?? 0,
      'game-time': NO_CLOCK,
    };
    const args = Object.entries(options).flatMap(([name, value]) => [`-${name}`, String(value)]);
    try {
      return { engine: await EngineProcess.start(this.settings.path, [...USUAL_OPTIONS, ...args], folder), folder };
    } catch (error) {
      await removeFolder(folder);
      throw error;
    }
  }
}
