// What `net eval` prints below a zero net's value.
import type { Score } from '@ign-train/play/internal';
import type { MoveOpinion, Opinion } from '@ign-train/zero/internal';

const percent = (chance: number): string => `${(100 * chance).toFixed(1)}%`;
const scoreText = ({ unit, value }: Score): string => (unit === 'mate' ? `mate ${value}` : String(value));

function moveLine({ move, prior, visits, score }: MoveOpinion): string {
  const searched = visits === undefined ? '' : `  visits ${String(visits).padStart(6)}`;
  return `${move.padEnd(5)}  prior ${percent(prior).padStart(6)}${searched}${score ? `  score ${scoreText(score)}` : ''}`;
}

export function opinionLines({ wdl, search, moves = [] }: Partial<Opinion>): string[] {
  const lines = [
    wdl && `win ${percent(wdl.win)}, draw ${percent(wdl.draw)}, loss ${percent(wdl.loss)}`,
    search && [`after ${search.simulations} simulations: score ${scoreText(search.score)}`, ...search.line].join(' '),
    ...moves.map(moveLine),
  ];
  return lines.flatMap((line) => (line ? ' '.repeat(10) + line : []));
}
