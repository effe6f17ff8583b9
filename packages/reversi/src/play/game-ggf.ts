// Games in the Generic Game Format of GGS, which NBoard and Edax open.
import type { Opening, GameTags, Playout } from '@ign-train/play/internal';
import { Board } from '../board/board.js';
import { pliesOf } from './rules.js';

/** `:t` is a loss on time and `:r` a resignation, which is the nearest that GGF has to a forfeit. */
const markOf = (end: string): string => (end === 'time forfeit' ? ':t' : ':r');

/** GGF has no escape that every reader knows. */
const plain = (text: string): string =>
  text
    .replaceAll('[', '(')
    .replaceAll(']', ')')
    .replace(/[\\;\p{Cc}]/gu, ' ');

function minutesAndSeconds(milliseconds: number): string {
  const seconds = Math.max(1, Math.round(milliseconds / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** `notes` has what follows each move's square, such as its score and time. */
export function makeGgf(opening: Opening, tags: Record<string, string> = {}, notes: string[] = []): string {
  const [squares, side] = Board.parse(opening.fen).toString().replaceAll('X', '*').split(' ');
  const all = { GM: 'Othello', ...tags, TY: '8', BO: `8 ${squares.match(/.{8}/g)!.join(' ')} ${side}` };
  const head = Object.entries(all).map(([name, value]) => `${name}[${plain(value)}]`);
  let number = 0;
  const moves = pliesOf(opening).map(
    ({ side, move }) => `${'BW'[side]}[${move ? move.toUpperCase() + (notes[number++] ?? '') : 'PA'}]`,
  );
  return `(;${head.join('')}${moves.join('')};)`;
}

export function formatGame({ opening, turns, outcome }: Playout, { names, limits }: GameTags): string {
  const { result, end, margin } = outcome!;
  const lead = margin ?? (result === '1-0' ? 64 : result === '0-1' ? -64 : 0);
  const clocks = limits.flatMap(({ timeControl }, side) => {
    if (!timeControl) return [];
    const increment = timeControl.incrementMs >= 500 ? `/${minutesAndSeconds(timeControl.incrementMs)}` : '';
    return [[side === 0 ? 'TB' : 'TW', minutesAndSeconds(timeControl.baseMs) + increment]];
  });
  const isShared = clocks.length === 2 && clocks[0][1] === clocks[1][1];
  const tags = {
    PC: 'ign-train match',
    DT: `${new Date().toISOString().slice(0, 19).replaceAll('-', '.').replace('T', '_')}.UTC`,
    PB: names[0],
    PW: names[1],
    ...(isShared ? { TI: clocks[0][1] } : Object.fromEntries(clocks)),
    RE: `${lead < 0 ? '' : '+'}${lead.toFixed(3)}${margin === undefined ? markOf(end) : ''}`,
  };
  const notes = turns.map(
    ({ score, milliseconds }) => `/${score?.value.toFixed(2) ?? ''}/${(milliseconds / 1000).toFixed(3)}`,
  );
  const moves = [...opening.moves, ...turns.map(({ move }) => move)];
  return `${makeGgf({ fen: opening.fen, moves }, tags, [...opening.moves.map(() => ''), ...notes])}\n`;
}
