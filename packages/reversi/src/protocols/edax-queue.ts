import { setImmediate } from 'node:timers/promises';
import type { SearchLimit } from '@ign-train/play';
import type { Board } from '../board/board.js';
import { HINT, type EdaxProcess } from './edax-process.js';
import { patienceMs } from './program.js';

interface Question {
  board: Board;
  level: number;
  resolve(hint: string[]): void;
  reject(error: unknown): void;
}

/**
 * A shallow search is quicker than the way to Edax and back, so several games share a process, and their positions go to
 * it together. `setboard` clears its tables, so no answer depends on the others.
 */
export class EdaxQueue {
  /** The players that use it. */
  seats = 0;
  readonly #questions: Question[] = [];
  #isAsking = false;

  constructor(readonly edax: EdaxProcess) {}

  hint(board: Board, level: number, limit: SearchLimit): Promise<string[]> {
    return new Promise((resolve, reject) => {
      this.#questions.push({ board, level, resolve, reject });
      if (!this.#isAsking) void this.#askAll(limit);
    });
  }

  async #askAll(limit: SearchLimit): Promise<void> {
    this.#isAsking = true;
    while (this.#questions.length > 0) {
      // The games that were just answered get the time to ask again.
      if (this.seats > 1) await setImmediate();
      await this.#askWaiting(limit).catch(async (error) => {
        // Edax answers in order, so only the first game is to blame. The others go on in a new process.
        this.#questions.shift()?.reject(error);
        await this.edax.stop().catch(() => {});
      });
    }
    this.#isAsking = false;
  }

  async #askWaiting(limit: SearchLimit): Promise<void> {
    const { edax } = this;
    const engine = await edax.engine(limit);
    const commands = this.#questions.flatMap(({ board, level }) => [
      ...edax.levelCommands(level, limit),
      `setboard ${board}`,
      'hint 1',
    ]);
    let left = this.#questions.length;
    const hear = (line: string): boolean => {
      const hint = HINT.exec(line);
      if (hint) this.#questions.shift()!.resolve(hint);
      return !!hint && --left === 0;
    };
    await engine.ask(commands.join('\n'), patienceMs(edax.settings, limit), hear, { inBulk: left > 4 });
  }
}
