import { copyFile, mkdtemp, rm, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { extname, join, resolve } from 'node:path';
import { IgnError } from '@ign-train/base';
import {
  EngineProcess,
  type Player,
  type SearchLimit,
  type SearchRequest,
  type SearchResult,
} from '@ign-train/play/internal';
import { readEvaluation } from './eval-lines.js';
import { goCommand, isComplaint, isScoreLine, optionText, parseOption, searchResult, skimResult } from './protocol.js';
import type { UciOption, UciValue } from './protocol.js';
import { nodesToSend, softOption, softValue } from './soft-nodes.js';

export interface UciEngineOptions {
  path: string;
  args?: readonly string[];
  /** By name, in any letter case. `Threads` is 1 and `Hash` 16 unless they are given. */
  options?: Record<string, UciValue>;
  chess960?: boolean;
  /** The longest wait for any answer, beyond the time that a search is given. The default grows with the limit. */
  timeoutMs?: number;
  /** Ends the wait for the engine to start. */
  signal?: AbortSignal;
}

const BASE_TIMEOUT_MS = 10_000;
const EVALS_AT_ONCE = 256;
/** What ends a reply. Reckless answers `isready` from another thread, ahead of its turn, but `uci` in order. */
const QUICK_MARK = { command: 'isready', answer: 'readyok' };
const ORDERLY_MARK = { command: 'uci', answer: 'uciok' };
const DEFAULT_OPTIONS = { Threads: 1, Hash: 16 };

/** Far more than a sound engine needs: depth costs under twice the time a ply, and none is below 5,000 nodes a second. */
function defaultTimeoutMs({ depth = 0, softNodes, nodes = softNodes && 10 * softNodes }: SearchLimit): number {
  return nodes === undefined ? BASE_TIMEOUT_MS * 1.6 ** Math.max(0, depth - 8) : BASE_TIMEOUT_MS + nodes / 5;
}

function oneLine(text: string): string {
  if (!text.includes('\n') && !text.includes('\r')) return text;
  throw new IgnError('BAD_FEN', `a position must be one line: ${JSON.stringify(text)}`);
}

/** A UCI engine in a process of its own. But for `evaluate` and `replies`, it is sent only standard commands, as some exit on any other. */
export class UciEngine implements Player {
  name = '';
  /** The options that the engine offers. */
  readonly offered: UciOption[] = [];
  /** The options that were set, under the engine's spelling of their names. */
  readonly options: Record<string, string> = {};
  readonly #settings: UciEngineOptions;
  readonly #process: EngineProcess;
  readonly #sent = { fen: '', moves: [] as string[], command: '' };
  #linkFolder?: string;
  /** The value that the option for a soft limit was last given. */
  #softValue?: string;

  private constructor(settings: UciEngineOptions, process: EngineProcess) {
    this.#settings = settings;
    this.#process = process;
  }

  static async start(settings: UciEngineOptions): Promise<UciEngine> {
    const engine = new UciEngine(settings, await EngineProcess.start(settings.path, settings.args));
    const abort = (): void => void engine.close();
    settings.signal?.addEventListener('abort', abort);
    try {
      settings.signal?.throwIfAborted();
      await engine.#greet();
      await engine.#configure();
      return engine;
    } catch (error) {
      await engine.close();
      settings.signal?.throwIfAborted();
      throw error;
    } finally {
      settings.signal?.removeEventListener('abort', abort);
    }
  }

  /** The offered option of this name, in any letter case. */
  option(name: string): UciOption | undefined {
    return this.offered.find((option) => option.name.toLowerCase() === name.toLowerCase());
  }

  newGame(): Promise<void> {
    return this.#ask('ucinewgame\nisready', (line) => line === 'readyok');
  }

  async search({ fen, moves, limit }: SearchRequest): Promise<SearchResult> {
    const commands = `${this.#position(fen, moves)}\n${this.#go(limit)}`;
    const givenMs = limit.clock ? Math.max(limit.clock.whiteMs, limit.clock.blackMs) : (limit.moveTimeMs ?? 0);
    const timeoutMs = givenMs + (this.#settings.timeoutMs ?? defaultTimeoutMs(limit));
    const scores: { last?: string; lastExact?: string } = {};
    let move: string | undefined;
    let claim: string | undefined;
    let skimmed: SearchResult | undefined;

    const onLine = (line: string): boolean => {
      if (isScoreLine(line)) {
        scores.last = line;
        if (!line.includes('bound')) scores.lastExact = line;
      } else if (line.startsWith('bestmove')) {
        move = line.split(/\s+/, 2)[1] ?? '';
        return !claim;
      } else if (!claim && /^(1-0|0-1|1\/2-1\/2)(\s|$)/.test(line)) {
        // Igel announces a result, and may or may not go on to give a move. Its `readyok` marks the end.
        claim = line;
        this.#process.send('isready');
      }
      return claim !== undefined && line === 'readyok';
    };
    await this.#process.ask(commands, timeoutMs, onLine, { skim: (text) => !claim && !!(skimmed = skimResult(text)) });
    if (skimmed) return skimmed;
    const claimsDraw = claim?.startsWith('1/2') && !/^([a-h][1-8])(?!\1)/.test(move ?? '');
    return claimsDraw ? {} : searchResult(move ?? claim!, scores, limit);
  }

  async evaluate(positions: readonly string[]): Promise<(number | undefined)[]> {
    const replies = await this.replies(positions, 'eval', QUICK_MARK);
    return replies.map((reply, at) => readEvaluation(reply, positions[at].includes(' b '), false)?.value);
  }

  /** The lines with which it answers a command in each position. */
  async replies(positions: readonly string[], command: string, mark = ORDERLY_MARK): Promise<string[][]> {
    const replies: string[][] = [];
    for (let first = 0; first < positions.length; first += EVALS_AT_ONCE) {
      const fens = positions.slice(first, first + EVALS_AT_ONCE);
      let lines: string[] = [];
      const onLine = (line: string): boolean => {
        if (line !== mark.answer) {
          if (!/^(id|option) /.test(line)) lines.push(line);
          return false;
        }
        replies.push(lines);
        lines = [];
        this.#process.allowMore();
        return replies.length === first + fens.length;
      };
      await this.#ask(
        fens.map((fen) => `position fen ${oneLine(fen)}\n${command}\n${mark.command}`).join('\n'),
        onLine,
        true,
      );
    }
    return replies;
  }

  async close(): Promise<void> {
    await this.#process.close();
    if (this.#linkFolder) await rm(this.#linkFolder, { recursive: true, force: true }).catch(() => {});
  }

  /** In a game, each command is the last one and a move more, so only that is added. */
  #position(fen: string, moves: readonly string[]): string {
    const sent = this.#sent;
    let known = sent.fen === fen && sent.moves.length <= moves.length ? sent.moves.length : -1;
    for (let at = 0; at < known; at++) if (sent.moves[at] !== moves[at]) known = -1;
    if (known < 0) Object.assign(sent, { fen, moves: [], command: `position fen ${oneLine(fen)}` });
    for (let at = sent.moves.length; at < moves.length; at++) {
      // A joined string is flat. One that grew by `+=` would be walked piece by piece at every write.
      sent.command = [sent.command, oneLine(moves[at])].join(at === 0 ? ' moves ' : ' ');
      sent.moves.push(moves[at]);
    }
    return sent.command;
  }

  #go(limit: SearchLimit): string {
    const option = limit.softNodes === undefined ? undefined : softOption(this);
    if (!option) return goCommand(limit);
    const value = softValue(option, limit.softNodes!);
    const setOption = value === this.#softValue ? '' : `setoption name ${option.name} value ${value}\n`;
    this.#softValue = value;
    return setOption + goCommand({ ...limit, nodes: nodesToSend(option, limit) });
  }

  #ask(commands: string, onLine: (line: string) => boolean, inBulk = false): Promise<void> {
    return this.#process.ask(commands, this.#settings.timeoutMs ?? BASE_TIMEOUT_MS, onLine, { inBulk });
  }

  async #greet(): Promise<void> {
    await this.#ask('uci', (line) => {
      const option = parseOption(line);
      if (option && this.offered.length < 10_000) this.offered.push(option);
      this.name = /^id\s+name\s+(.{1,200})/.exec(line)?.[1].replace(/\p{Cc}/gu, ' ') ?? this.name;
      return line === 'uciok';
    });
    if (!this.name) throw new IgnError('ENGINE_UNNAMED', `${this.#settings.path}: the engine sent no "id name"`);
  }

  async #configure(): Promise<void> {
    const { path, options, chess960 } = this.#settings;
    for (const [name, value] of Object.entries(DEFAULT_OPTIONS)) {
      const option = this.option(name);
      if (option) this.options[option.name] = String(Math.min(Math.max(value, option.min ?? 1), option.max ?? value));
    }
    for (const [name, value] of Object.entries({ ...options, ...(chess960 && { UCI_Chess960: true }) })) {
      const option = this.option(name);
      if (!option) {
        const offered = this.offered.map((other) => other.name).join(', ') || 'none';
        throw new IgnError('BAD_ENGINE_OPTION', `${path}: ${this.name} has no option "${name}". It has: ${offered}`);
      }
      this.options[option.name] = optionText(option, value);
    }

    let commands = '';
    for (const [name, text] of Object.entries(this.options)) {
      const value = /^evalfile$/i.test(name) && /\s/.test(text) ? await this.#linkWithoutSpaces(text) : text;
      // The variant decides this, as a trial plays standard chess whatever the run is to play.
      const sent = /^uci_chess960$/i.test(name) ? Boolean(chess960) : value;
      commands += `setoption name ${name}${this.option(name)?.type === 'button' ? '' : ` value ${sent}`}\n`;
    }
    let complaint: string | undefined;
    await this.#ask(`${commands}isready`, (line) => {
      if (isComplaint(line, Object.keys(this.options))) complaint ??= line.slice(0, 200);
      return line === 'readyok';
    });
    if (complaint) throw new IgnError('BAD_ENGINE_OPTION', `${path}: the engine refused its options: ${complaint}`);
  }

  /** Igel reads an option's value only as far as the first space. */
  async #linkWithoutSpaces(file: string): Promise<string> {
    const isWindows = process.platform === 'win32';
    const everyones = (isWindows && process.env.PUBLIC) || '/tmp';
    try {
      this.#linkFolder = await mkdtemp(join(/\s/.test(tmpdir()) ? everyones : tmpdir(), 'ign-net-'));
      const link = join(this.#linkFolder, `net${extname(file).replace(/\s/g, '')}`);
      // On Windows, a link takes a privilege.
      await (isWindows ? copyFile : symlink)(resolve(file), link);
      return link;
    } catch {
      return file; // Most engines take it as it is.
    }
  }
}
