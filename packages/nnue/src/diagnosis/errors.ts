// Where a net's values are far from the labels.
import { NO_PIECE, PIECE_LETTERS, WHITE } from '@ign-train/chess/internal';
import type { Bar, Topic } from '@ign-train/core/internal';
import { mean, type Answer } from './probe.js';

/** A group is drawn from this many positions, and remarked on from ten times as many. */
const LEAST_POSITIONS = 5;
const UNUSUAL_RATIO = 2.5;
const SCORE_STEP = 200;
const SCORE_REACH = 1000;
const WORST_SHOWN = 6;

const miss = ({ chance, target }: Answer): number => 100 * Math.abs(chance - target);
const signed = (value: number): string => `${value < 0 ? '−' : '+'}${Math.abs(Math.round(value))}`;

function grouped(answers: Answer[], keyOf: (answer: Answer) => number): [number, Answer[]][] {
  const groups = new Map<number, Answer[]>();
  for (const answer of answers) {
    if (!groups.has(keyOf(answer))) groups.set(keyOf(answer), []);
    groups.get(keyOf(answer))!.push(answer);
  }
  return [...groups].filter(([, group]) => group.length >= LEAST_POSITIONS).sort(([a], [b]) => a - b);
}

/** The groups whose mean miss is far above that of all the other positions. */
function outliers(answers: Answer[], groups: [number, Answer[]][]): { key: number; ratio: string }[] {
  const total = mean(answers.map(miss)) * answers.length;
  return groups.flatMap(([key, group]) => {
    const own = mean(group.map(miss));
    const rest = answers.length - group.length;
    const ratio = own / ((total - own * group.length) / rest);
    const isSure = Math.min(group.length, rest) >= 10 * LEAST_POSITIONS && own > 2;
    return isSure && ratio > UNUSUAL_RATIO ? [{ key, ratio: ratio.toFixed(1) }] : [];
  });
}

function byPhase(answers: Answer[]): Topic {
  const groups = grouped(answers, ({ pieces }) => Math.ceil(pieces / 4));
  const label = (key: number): string => `${Math.max(2, 4 * key - 3)}–${4 * key}`;
  const bars = groups.map(([key, group]): Bar => [label(key), mean(group.map(miss))]);
  return {
    title: 'Error by phase',
    note: 'The mean distance from what training aimed at, with both turned into an expected result.',
    exhibits: [{ kind: 'bars', x: 'Pieces on the board', y: 'Mean error (% of a point)', bars }],
    findings: outliers(answers, groups).map(
      ({ key, ratio }) =>
        `With ${label(key)} pieces the error is ${ratio} times that elsewhere. Give such positions more weight with --piece-weights.`,
    ),
  };
}

function byScore(answers: Answer[]): Topic {
  const scored = answers.filter(({ score }) => Math.abs(score!) < SCORE_REACH + SCORE_STEP / 2);
  const groups = grouped(scored, ({ score }) => SCORE_STEP * Math.round(score! / SCORE_STEP));
  const bars = groups.map(([key, group]): Bar => [
    String(key).replace('-', '−'),
    mean(group.map(({ value, score }) => Math.abs(value - score!))),
  ]);
  // Level positions are where the loss looks closest, so only a large miss among the decided ones is news.
  const decided = outliers(scored, groups).filter(({ key }) => Math.abs(key) >= 3 * SCORE_STEP);
  return {
    title: 'Error by score',
    note: 'It grows with the score, because the loss cares little by how much a won position is won.',
    exhibits: [{ kind: 'bars', x: 'Label (centipawns)', y: 'Mean error (centipawns)', bars }],
    findings: decided.map(
      ({ key, ratio }) =>
        `Around ${signed(key)} centipawns the expected result is missed by ${ratio} times as much as elsewhere. Raise --sigmoid-scale, or look for wrong labels there with data inspect.`,
    ),
  };
}

function fenOf({ squares, side }: Answer): string {
  const letters = Array.from(squares, (piece) => (piece === NO_PIECE ? '1' : PIECE_LETTERS[piece])).join('');
  const placement = letters.match(/.{8}/g)!.reverse().join('/');
  return `${placement.replace(/1+/g, (run) => String(run.length))} ${side === WHITE ? 'w' : 'b'}`;
}

function worst(answers: Answer[]): Topic {
  const shown: Answer[] = [];
  // The positions of one game go wrong together, and share most of their squares.
  const isLike = (a: Answer, b: Answer): boolean =>
    a.squares.filter((piece, at) => piece !== NO_PIECE && piece === b.squares[at]).length > 0.6 * a.pieces;
  for (const answer of answers.toSorted((a, b) => miss(b) - miss(a)))
    if (shown.length < WORST_SHOWN && !shown.some((other) => isLike(answer, other))) shown.push(answer);
  const boards = shown.map((answer) => {
    const label = answer.score === undefined ? `Result ${answer.target}` : `Label ${signed(answer.score)}`;
    return {
      fen: fenOf(answer),
      caption: `${answer.side === WHITE ? 'White' : 'Black'} to move. ${label}, net ${signed(answer.value)}`,
    };
  });
  return {
    title: 'Positions that it gets most wrong',
    note: 'In centipawns for the side to move. Hanging pieces and short mates are usual here, as a search finds them and a net does not.',
    exhibits: [{ kind: 'boards', boards }],
    findings: [],
  };
}

export const errorTopics = (answers: Answer[]): Topic[] => [byPhase(answers), byScore(answers), worst(answers)];
