// Drives a real Edax, or Edax FM, through its console commands.
import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { IgnError } from '@ign-train/base';
import { EngineProcess } from '@ign-train/core/internal';
import { parseSquare, type Board } from '../board/board.js';
import type { Choice } from '../search/solver.js';
import type { Player, PlayerSettings } from './player.js';

/** Depth, perhaps with a certainty; score; time, nodes and speed; then the best line. */
const HINT = /^>*\s*\d+(?:@\d+%)?\s+[<>]?([+-]\d+)\s[\s\d:.]*([a-h][1-8])/i;
const DEFAULT_TIMEOUT_SECONDS = 600;
const VERSION_TIMEOUT_MS = 10_000;

/** At this level, Edax is exact from this many empty squares, if not sooner. */
export const edaxSolves = (level: number): number => 2 * Math.min(level, 10);

/** Such as `Edax 4.6`. */
export function edaxName(path: string): Promise<string> {
  return new Promise((found, refuse) => {
    const options = { timeout: VERSION_TIMEOUT_MS, killSignal: 'SIGKILL' } as const;
    const child = execFile(path, ['-version', '-help'], options, (_, output, errors) => {
      const version = /Edax\b.*\bversion (\S+)/.exec(output + errors)?.[1];
      if (version) found(`Edax ${version}`);
      else
        refuse(new IgnError('ENGINE_NOT_STARTED', `${path}: not an Edax program; for Reversi, give one or "builtin"`));
    });
    child.stdin?.end();
  });
}

export class EdaxPlayer implements Player {
  private constructor(
    private readonly settings: PlayerSettings,
    private readonly engine: EngineProcess,
    private readonly folder: string,
  ) {}

  static async start(settings: PlayerSettings): Promise<EdaxPlayer> {
    // Edax writes an opening book even when told not to use one.
    const folder = await mkdtemp(join(tmpdir(), 'ign-train-edax-'));
    const options = {
      'eval-file': resolve(settings.net!),
      level: settings.depth,
      'n-tasks': 1,
      // The table is cleared for each position, so a shallow search wants a small one.
      'hash-table-size': Math.min(22, 10 + settings.depth!),
      'book-usage': 'off',
      'book-file': join(folder, 'book.dat'),
      verbose: 0,
    };
    const args = Object.entries(options).flatMap(([name, value]) => [`-${name}`, String(value)]);
    return new EdaxPlayer(settings, await EngineProcess.start(settings.engine, args), folder);
  }

  async choose(board: Board): Promise<Choice> {
    const { engine, timeout = DEFAULT_TIMEOUT_SECONDS } = this.settings;
    let answer: string[] = [];
    await this.engine.ask(
      `setboard ${board}\nhint 1`,
      1000 * timeout,
      (line) => (answer = HINT.exec(line) ?? []).length > 0,
    );
    const choice = { score: Number(answer[1]), move: parseSquare(answer[2])! };
    if (Math.abs(choice.score) <= 64 && board.play(choice.move)) return choice;
    throw new IgnError('ENGINE_ILLEGAL_MOVE', `${engine}: answered ${answer[2]} with ${answer[1]} for ${board}`, {
      kind: 'failure',
    });
  }

  async close(): Promise<void> {
    await this.engine.close();
    await rm(this.folder, { recursive: true, force: true });
  }
}
