// An opponent that speaks the protocol of NBoard, as NTest and Edax do.
import type { EngineProcess, Player, SearchRequest, SearchResult } from '@ign-train/play/internal';
import { makeGgf } from '../play/game-ggf.js';
import { patienceMs, type Program } from './program.js';

/** The move, and perhaps its score. Edax parts them with a space, and the others with a slash. */
const ANSWER = /^===\s*([^\s/]*)(?:[\s/]([-+]?\d*\.?\d+))?/;

/** Gives the name, if the engine says one. */
export async function greetNboard(engine: EngineProcess, timeoutMs: number): Promise<string | undefined> {
  let name: string | undefined;
  await engine.ask('nboard 2\nset depth 1\nping 1', timeoutMs, (line) => {
    name = /^set myname\s+(.+)/.exec(line)?.[1] ?? name;
    return /^pong\s+1\b/.test(line);
  });
  return name;
}

export class NboardPlayer implements Player {
  readonly name: string;
  #depth?: number;

  constructor(
    private readonly program: Program,
    private readonly engine: EngineProcess,
  ) {
    this.name = program.name;
  }

  async newGame(): Promise<void> {}

  async search({ fen, moves, limit }: SearchRequest): Promise<SearchResult> {
    const depth = limit.depth === this.#depth ? '' : `set depth ${(this.#depth = limit.depth)}\n`;
    const commands = `${depth}set game ${makeGgf({ fen, moves: [...moves] })}\ngo`;
    let answer: string[] = [];
    await this.engine.ask(
      commands,
      patienceMs(this.program, limit),
      (line) => (answer = ANSWER.exec(line) ?? []).length > 0,
    );
    const [, move, score] = answer;
    return { move: move.toLowerCase(), ...(score !== undefined && { score: { unit: 'cp', value: Number(score) } }) };
  }

  close(): Promise<void> {
    return this.engine.close();
  }
}
