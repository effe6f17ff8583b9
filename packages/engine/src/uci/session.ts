import { toIgnError } from '@ign-train/base/internal';
import { START_FEN } from '@ign-train/chess';
import { MAX_MOVES } from '@ign-train/chess/internal';
import { isOnnxFile } from '@ign-train/core/internal';
import { loadNnueNet } from '@ign-train/nnue';
import { loadZeroNet } from '@ign-train/zero';
import { type TreeSettings, loadOnnxRuntime, TREE_DEFAULTS, treeSchemas } from '@ign-train/zero/internal';
import { GameFollower, type Game } from '../game.js';
import { ENGINE_NAME, TREE_ENGINE_NAME } from '../identity.js';
import { toMessage } from '../net-message.js';
import type { Report } from '../search-order.js';
import { SearchThread } from '../search-thread.js';
import { DEFAULT_OVERHEAD_MS, DEFAULT_HASH_MB, MAX_HASH_MB } from '@ign-train/chess/portable';
import { infoLines, parseGo, parsePosition, parseSetOption, refuse, truth, wholeNumber } from './protocol.js';
import type { Display, Go } from './protocol.js';

const MAX_OVERHEAD_MS = 5000;
/** The other settings of the tree search are for self-play. */
const TREE_OPTIONS = ['Exploration', 'Leaves'] as const;
const EMPTY = '<empty>';
const COMMAND =
  /(?:^|\s)(uci|debug|isready|setoption|register|ucinewgame|position|go|stop|ponderhit|quit|eval)(?:\s+(.*))?$/;

export interface UciOptions {
  /** The GUI's commands, a line at a time. */
  input: AsyncIterable<string>;
  /** Takes each line of the engine's answers. */
  write: (line: string) => void;
  /** The default of `EvalFile`. If it does not load, the call rejects before it answers anything. */
  net?: string;
}

/** Speaks UCI until `quit`, or until the input has ended and the last search with a limit has too. */
export async function serveUci({ input, write, net }: UciOptions): Promise<void> {
  const thread = new SearchThread();
  try {
    const session = new Session(thread, write, net);
    const lines = input[Symbol.asyncIterator](); // Begin to listen first, or lines sent during the load are lost.
    if (net !== undefined) await session.loadNet(net);
    for (let next = await lines.next(); !next.done && session.receive(next.value);) next = await lines.next();
    await session.finish();
  } finally {
    await thread.close();
  }
}

/** Commands take effect in order, each after the search before it. Only `stop`, `quit` and `isready` go ahead. */
class Session {
  private readonly follower = new GameFollower();
  private queue = Promise.resolve();
  private game: Game = { fen: START_FEN, moves: [] };
  private name = ENGINE_NAME;
  private readonly treeSettings: Partial<TreeSettings> = {};
  private readonly display: Display = { MultiPV: 1, UCI_ShowWDL: false, PerPVCounters: false };
  private chess960 = false;
  private hasWdl = false;
  private overheadMs = DEFAULT_OVERHEAD_MS;
  /** After a bad position or net the engine gives no move, as one for the wrong position or net would mislead. */
  private readonly faults: { position?: string; net?: string } = {};
  /** Each `go` takes the next ticket. */
  private lastTicket = 0;
  private stoppedTicket = 0;
  private inputHasEnded = false;
  private running?: { untilStopped: boolean; ticket: number; release?: () => void };
  private unansweredReadies = 0;
  /** The node count in this search's last `info` line. */
  private reportedNodes?: number;

  constructor(
    private readonly thread: SearchThread,
    private readonly write: (line: string) => void,
    private readonly defaultNet = EMPTY,
  ) {
    thread.onNotice = (report) => this.show(report);
  }

  /** Returns false on `quit`. As UCI asks, unknown words before a command are skipped. */
  receive(line: string): boolean {
    const [, command, text = ''] = COMMAND.exec(line.trim()) ?? [];
    if (command === 'stop' || command === 'ponderhit' || command === 'quit') {
      this.stop(this.lastTicket);
    } else if (command === 'isready') {
      this.unansweredReadies++;
      if (this.running) this.answerReadies();
      else this.enqueue(() => this.answerReadies(1));
    } else if (command === 'go') {
      const ticket = ++this.lastTicket;
      this.enqueue(() => this.go(text.split(/\s+/), ticket));
    } else if (line.trim()) {
      this.enqueue(() => this.obey(command ?? refuse(`unknown command: ${line.trim().slice(0, 80)}`), text));
    }
    return command !== 'quit';
  }

  finish(): Promise<void> {
    this.inputHasEnded = true;
    if (this.running?.untilStopped) this.stop(this.running.ticket);
    return this.queue;
  }

  /** Without a path, goes back to the handcrafted evaluation. Returns what the engine now evaluates with. */
  async loadNet(path?: string): Promise<string> {
    this.faults.net = 'EvalFile did not load';
    const isZero = path !== undefined && (await isOnnxFile(path));
    const net = path === undefined ? undefined : await (isZero ? loadZeroNet(path) : loadNnueNet(path));
    if (isZero) loadOnnxRuntime();
    const { treeSettings: settings } = this;
    await this.thread.call('setNet', net && ('file' in net ? { file: net.file, settings } : toMessage(net)));
    this.name = isZero ? TREE_ENGINE_NAME : ENGINE_NAME;
    this.hasWdl = Boolean(net && 'file' in net && net.file.wdl);
    this.faults.net = undefined;
    return net ? `the ${net.arch} net ${path}` : 'the handcrafted evaluation';
  }

  private enqueue(work: () => void | Promise<void>): void {
    this.queue = this.queue.then(work).catch((error) => this.complain(error));
  }

  private show(report: Report): void {
    this.reportedNodes = report.nodes;
    for (const line of infoLines(report, this.display)) this.write(line);
  }

  /** `EvalFile` may come after these options, so only a search can tell that they do nothing. */
  private noteIdleOptions(): void {
    const { MultiPV, UCI_ShowWDL, PerPVCounters } = this.display;
    const isTree = this.name === TREE_ENGINE_NAME;
    if (!isTree && MultiPV > 1) this.write('info string MultiPV has no effect without a zero net');
    if (!isTree && PerPVCounters) this.write('info string PerPVCounters has no effect without a zero net');
    if (!this.hasWdl && UCI_ShowWDL) this.write('info string UCI_ShowWDL has no effect without a zero-wdl net');
  }

  private complain(error: unknown): void {
    this.write(`info string error: ${toIgnError(error).message.replace(/\p{Cc}/gu, ' ')}`);
  }

  private answerReadies(most = Infinity): void {
    for (; this.unansweredReadies > 0 && most > 0; this.unansweredReadies--, most--) this.write('readyok');
  }

  private stop(ticket: number): void {
    this.stoppedTicket = Math.max(this.stoppedTicket, ticket);
    this.thread.stop(this.stoppedTicket);
    this.running?.release?.();
  }

  private async obey(command: string, text: string): Promise<void> {
    switch (command) {
      case 'uci':
        return this.greet();
      case 'ucinewgame':
        return this.thread.call('newGame');
      case 'setoption':
        return this.setOption(parseSetOption(text));
      case 'position':
        this.faults.position = 'the last position was refused';
        this.game = parsePosition(text.split(/\s+/));
        this.follower.follow(this.game);
        this.faults.position = undefined;
        return;
      case 'eval':
        this.refuseOnFault();
        return this.write(`eval: ${await this.thread.call('evaluate', this.game)}`);
    }
  }

  private greet(): void {
    const lines = [
      `id name ${this.name}`,
      'id author the ign-train contributors',
      `option name Hash type spin default ${DEFAULT_HASH_MB} min 1 max ${MAX_HASH_MB}`,
      'option name Threads type spin default 1 min 1 max 1',
      `option name Move Overhead type spin default ${DEFAULT_OVERHEAD_MS} min 0 max ${MAX_OVERHEAD_MS}`,
      `option name EvalFile type string default ${this.defaultNet}`,
      'option name UCI_Chess960 type check default false',
      `option name MultiPV type spin default 1 min 1 max ${MAX_MOVES}`,
      'option name UCI_ShowWDL type check default false',
      'option name PerPVCounters type check default false',
      ...TREE_OPTIONS.map((name) => {
        const { minimum, maximum } = treeSchemas[name];
        return `option name ${name} type spin default ${TREE_DEFAULTS[name]} min ${minimum} max ${maximum}`;
      }),
      'uciok',
    ];
    for (const line of lines) this.write(line);
  }

  private async setOption({ name, value }: { name: string; value: string }): Promise<void> {
    switch (name.toLowerCase()) {
      case 'hash':
        return this.thread.call('setHash', Number(value));
      case 'threads':
        return void wholeNumber(name, value, 1, 1);
      case 'move overhead':
        this.overheadMs = wholeNumber(name, value, 0, MAX_OVERHEAD_MS);
        return;
      case 'uci_chess960':
        this.chess960 = truth(name, value);
        return;
      case 'multipv':
        this.display.MultiPV = wholeNumber(name, value, 1, MAX_MOVES);
        return;
      case 'uci_showwdl':
        this.display.UCI_ShowWDL = truth(name, value);
        return;
      case 'perpvcounters':
        this.display.PerPVCounters = truth(name, value);
        return;
      case 'evalfile': {
        const evaluation = await this.loadNet(value && value !== EMPTY ? value : undefined);
        return this.write(`info string evaluating with ${evaluation}`);
      }
    }
    const option = TREE_OPTIONS.find((known) => known.toLowerCase() === name.toLowerCase());
    if (!option) refuse(`no such option: ${name.slice(0, 80)}`);
    const { minimum, maximum } = treeSchemas[option];
    this.treeSettings[option] = wholeNumber(option, value, Number(minimum), Number(maximum));
    return this.thread.call('setTreeSettings', this.treeSettings);
  }

  private refuseOnFault(): void {
    const fault = this.faults.position ?? this.faults.net;
    if (fault) refuse(fault);
  }

  private async go(words: string[], ticket: number): Promise<void> {
    let move = '0000';
    try {
      const go = parseGo(words);
      this.refuseOnFault();
      if (go.perft !== undefined) return await this.perft(go.perft);
      move = (await this.search(go, ticket)) ?? move;
    } catch (error) {
      this.complain(error);
    }
    this.running = undefined;
    this.write(`bestmove ${move}`);
  }

  private async search({ limit, rootMoves, untilStopped }: Go, ticket: number): Promise<string | undefined> {
    const running: Session['running'] = (this.running = { untilStopped, ticket });
    this.reportedNodes = undefined;
    this.answerReadies();
    if (untilStopped && this.inputHasEnded) this.stop(ticket);
    const { chess960, overheadMs } = this;
    const order = { ...this.game, limit: { ...limit, overheadMs }, rootMoves, chess960, ticket, lines: MAX_MOVES };
    this.noteIdleOptions();
    const report = await this.thread.call('search', order);
    // A move time can run out between an iteration's line and the next node.
    if (report.nodes !== this.reportedNodes || limit.moveTimeMs !== undefined) this.show(report);
    if (untilStopped && this.stoppedTicket < ticket) await new Promise<void>((release) => (running.release = release));
    return report.line[0];
  }

  private async perft(depth: number): Promise<void> {
    const counts = await this.thread.call('divide', { ...this.game, depth, chess960: this.chess960 });
    for (const [move, leaves] of counts) this.write(`${move}: ${leaves}`);
    this.write('');
    this.write(`Nodes searched: ${counts.reduce((sum, [, leaves]) => sum + leaves, 0)}`);
  }
}
