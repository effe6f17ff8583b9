import { makePiece, NO_PIECE } from '@ign-train/chess/internal';
import type { Topic } from '@ign-train/core/internal';
import type { NnueNet } from '../net.js';
import { centipawns, mean, type Answer } from './probe.js';

const NAMES = ['Pawn', 'Knight', 'Bishop', 'Rook', 'Queen'];
const POSITIONS = 60;
/** The first of each pair is worth clearly less in any net that plays well. */
const ORDER = [
  [0, 1],
  [0, 2],
  [1, 3],
  [2, 3],
  [3, 4],
];

/** By how much the value falls for a side that loses one such piece, in the most level positions that have one. */
function worthOf(net: NnueNet, levelFirst: Answer[], type: number): number {
  const losses: number[] = [];
  for (const answer of levelFirst) {
    // Taking from each side in turn cancels any liking for the side to move.
    const colour = answer.side ^ (losses.length & 1);
    const places = [...answer.squares.keys()].filter((at) => answer.squares[at] === makePiece(colour, type));
    if (places.length === 0) continue;
    const squares = answer.squares.with(places[(losses.length >> 1) % places.length], NO_PIECE);
    const loss = centipawns(net, answer) - centipawns(net, { ...answer, squares, pieces: answer.pieces - 1 });
    if (losses.push(colour === answer.side ? loss : -loss) === POSITIONS) break;
  }
  return mean(losses);
}

export function pieceTopic(net: NnueNet, answers: Answer[]): Topic {
  const levelFirst = answers.toSorted((a, b) => Math.abs(a.target - 0.5) - Math.abs(b.target - 0.5));
  const worth = NAMES.map((_, type) => Math.round(worthOf(net, levelFirst, type)));
  const rows = NAMES.map((name, type) => [name, worth[type], worth[0] > 0 ? (worth[type] / worth[0]).toFixed(1) : '']);
  const said = (type: number): string => `a ${NAMES[type].toLowerCase()} (${worth[type]})`;
  const wrong = ORDER.find(([less, more]) => worth[more] < 1.1 * worth[less]);
  const fault =
    worth[0] <= 0
      ? `${said(0)} is worth nothing`
      : wrong && `${said(wrong[1])} is worth little or no more than ${said(wrong[0])}`;
  const cure = 'Raise --positions, or add games with uneven material (more --random-plies in generate)';
  return {
    title: 'What each piece is worth',
    note: `The mean change in value when one is taken off the board, in up to ${POSITIONS} level positions.`,
    exhibits: [
      {
        kind: 'table',
        headings: ['Piece', 'Centipawns', 'Pawns'],
        rows: rows.filter(([, value]) => !Number.isNaN(value)),
      },
    ],
    findings: fault ? [`To this net ${fault}. ${cure}.`] : [],
  };
}
