import type { Board } from '@ign-train/chess';
import type { Score } from '@ign-train/chess/internal';
import { Random } from '@ign-train/core/portable';
import { toCentipawns } from '../encoding.js';
import type { Predictor } from '../net/network.js';
import { addNoise, drawByVisits } from './chance.js';
import type { Node } from './node.js';
import { TREE_DEFAULTS, type TreeSettings } from './settings.js';
import { Tree } from './tree.js';

/** Each visit keeps about 3 kB. */
export const MAX_VISITS = 300_000;
/** A move that draws at once is played only if the next best is worse than this. So a level net does not stalemate. */
const DRAW_MARGIN = -0.05;
/** This share of games is played to its end, so that the net still learns to mate. */
const NEVER_RESIGNED = 0.2;

/** What the search holds of one move at the root. */
export interface TreeLine {
  line: number[];
  score: Score;
  /** With those of a reused tree. */
  visits: number;
  /** The chances of a win, a draw and a loss, if the net gives them. */
  wdl?: [win: number, draw: number, loss: number];
}

export interface TreeAnalysis {
  /** It begins with the move to play, and is empty when the game is over. */
  line: number[];
  /** Of the best move, which temperature may have passed over. */
  score: Score;
  /** Of this search. A reused tree has more. */
  simulations: number;
  /** The policy target: each move that is still worth playing, with its visits. */
  visits: [move: number, count: number][];
  resigns: boolean;
  /** If the limit asked for them: the moves that were tried, the best first. */
  lines?: TreeLine[];
}

export interface TreeLimit {
  simulations?: number;
  /** Search only these legal moves. */
  rootMoves?: readonly number[];
  /** Describe up to this many moves. The search is the same. */
  lines?: number;
  /** Asked after each batch. */
  shouldStop?: (simulations: number) => boolean;
  /** Called whenever the simulations have doubled. */
  onProgress?: (analysis: TreeAnalysis) => void;
}

/** The quickest win, then the most visited, then the slowest loss. */
function ranked({ children = [] }: Node): Node[] {
  const rank = ({ isProven, wins, mateIn, visits, value, prior }: Node): number =>
    isProven ? (wins ? 1e9 - mateIn : mateIn - 1e9) : visits + (visits > 0 ? value : prior) / 4;
  const sorted = children.toSorted((a, b) => rank(b) - rank(a));
  const goesOn = sorted.find((child) => !child.isDraw);
  return goesOn && goesOn.value > DRAW_MARGIN ? [goesOn, ...sorted.filter((child) => child !== goesOn)] : sorted;
}

function scoreOf(root: Node, best?: Node): Score {
  if (!root.isProven) return { unit: 'cp', value: toCentipawns(best?.visits ? best.value : -root.value) };
  return { unit: 'mate', value: root.wins ? -root.mateIn / 2 || 0 : (root.mateIn + 1) / 2 };
}

function lineFrom(first: Node): number[] {
  const line = [first.move];
  for (let [node] = ranked(first); node && (node.visits > 0 || node.isProven); [node] = ranked(node))
    line.push(node.move);
  return line;
}

function scoreOfMove({ isProven, wins, mateIn, value }: Node): Score {
  if (!isProven) return { unit: 'cp', value: toCentipawns(value) };
  return { unit: 'mate', value: wins ? mateIn / 2 + 1 : -(mateIn + 1) / 2 };
}

function chancesOf({ isProven, draws, visits, value }: Node): [win: number, draw: number, loss: number] {
  const draw = isProven ? 0 : Math.min(draws / visits, 1 - Math.abs(value));
  return [(1 - draw + value) / 2, draw, (1 - draw - value) / 2];
}

function linesOf({ root, knowsDraws }: Tree, most: number): TreeLine[] {
  const isTried = (node: Node): boolean => node.visits > 0 || node.isProven;
  const listed = ranked(root).filter((node, i) => i === 0 || isTried(node));
  return listed.slice(0, most).map((node, i) => ({
    line: lineFrom(node),
    score: i === 0 ? scoreOf(root, node) : scoreOfMove(node),
    visits: node.visits,
    ...(knowsDraws && isTried(node) && { wdl: chancesOf(node) }),
  }));
}

/** One player's search through a game. It keeps the part of its tree that the moves played lead to. */
export class TreeSearcher {
  private readonly settings: TreeSettings;
  private tree?: Tree;
  private selfPlay?: { random: Random; mayResign: boolean };

  constructor(
    private readonly net: Predictor,
    settings: Partial<TreeSettings> = {},
  ) {
    this.settings = { ...TREE_DEFAULTS, ...settings };
  }

  /** With `names` to seed chance, the game is one of self-play: it has noise, temperature and resignation. */
  newGame(names?: number[]): void {
    // The extra name keeps this stream apart from the opening's.
    const random = names && new Random(...names, 2 ** 40);
    this.tree = undefined;
    this.selfPlay = random && { random, mayResign: random.float() >= NEVER_RESIGNED };
  }

  async search(board: Board, limit: TreeLimit): Promise<TreeAnalysis> {
    const { settings, selfPlay } = this;
    const { simulations = Infinity, shouldStop, onProgress } = limit;
    const rootMoves = limit.rootMoves?.length ? limit.rootMoves : undefined;
    const tree = new Tree(board.clone(), this.net, settings.Exploration / 100, rootMoves);
    tree.root = (!rootMoves && this.subtreeAt(board)) || tree.root;
    tree.knowsDraws = Boolean(this.tree?.knowsDraws);
    this.tree = undefined;
    const { root } = tree;
    const withLines = (analysis: TreeAnalysis): TreeAnalysis =>
      limit.lines ? { ...analysis, lines: linesOf(tree, limit.lines) } : analysis;
    let done = root.children ? 0 : Number(await tree.simulate());
    if (selfPlay && root.children) addNoise(root.children, settings.Noise / 100, selfPlay.random);

    // Once a mate is proven the search goes on only while a shorter one could be found.
    const isOpen = (): boolean => !(root.isProven && root.mateIn <= 3) && !!root.children?.some((one) => !one.isProven);
    for (let reportAt = 64; done < simulations && root.visits < MAX_VISITS && isOpen() && !shouldStop?.(done);) {
      // Self-play fills its batches from many games, and so needs no guess at which leaves come next.
      const length = Math.min(selfPlay ? 1 : settings.Leaves, simulations - done);
      if (length === 1) done += Number(await tree.simulate());
      else for (const isNew of await Promise.all(Array.from({ length }, () => tree.simulate()))) done += Number(isNew);
      if (!onProgress || done < reportAt) continue;
      onProgress(withLines(this.analysis(root, done)));
      reportAt = 2 * done;
    }
    if (!rootMoves) this.tree = tree;
    return withLines(this.analysis(root, done, board.ply < settings.TemperaturePlies ? settings.Temperature / 100 : 0));
  }

  private analysis(root: Node, simulations: number, temperature = 0): TreeAnalysis {
    const { settings, selfPlay } = this;
    const [best, ...others] = ranked(root);
    const score = scoreOf(root, best);
    if (!best) return { line: [], score, simulations, visits: [], resigns: false };
    const rivals = root.isProven ? [] : others.filter((child) => child.visits > 0 && !child.isProven);
    const isDrawn = selfPlay && temperature > 0 && rivals.length > 0;
    const line = lineFrom(isDrawn ? drawByVisits([best, ...rivals], temperature, selfPlay.random) : best);
    const resigns = !!selfPlay?.mayResign && settings.Resign > 0 && best.value < -settings.Resign / 100;
    const visits: TreeAnalysis['visits'] = [best, ...rivals].map(({ move, visits }) => [move, Math.max(1, visits)]);
    return { line, score, simulations, visits, resigns };
  }

  /** The node of the last tree, one or two plies down, that stands for this position. */
  private subtreeAt(target: Board): Node | undefined {
    const find = (node: Node, board: Board, plies: number): Node | undefined => {
      if (!node.children) return undefined;
      if (plies === 0) {
        const isSame = board.keyLo === target.keyLo && board.keyHi === target.keyHi;
        return isSame && board.halfmove === target.halfmove ? node : undefined;
      }
      for (const child of node.children) {
        board.make(child.move);
        const found = find(child, board, plies - 1);
        board.unmake();
        if (found) return found;
      }
    };
    const { tree } = this;
    const plies = tree ? target.ply - tree.board.ply : 0;
    return plies === 1 || plies === 2 ? find(tree!.root, tree!.board, plies) : undefined;
  }
}
