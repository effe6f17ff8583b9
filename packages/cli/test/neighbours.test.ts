import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { listMoves, makeFen, parseFen, START_FEN } from '@ign-train/chess';
import { IN_CHECK, NO_SCORE } from '@ign-train/chess/internal';
import { readArtifact } from '@ign-train/provenance';
import { audit, importData, planRecipe, rescore, runRecipe } from 'ign-train';
import { scratch } from 'test-support';
import { expect, test } from 'vitest';
import { forge } from './forge.js';
import { fileWith, newFolder, rowsOf, statementOf, toyEngine } from './toy-engine.js';

const engine = toyEngine({ evalFactors: [1, 1] });
const PAWN_UP = 'r1bqkbnr/ppp2ppp/2n5/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 0 5';
const WORTH = { p: 100, n: 300, b: 320, r: 500, q: 900 };

const plain = (fen, score, count = 1) => `fen ${fen}\nmove a2a3\nscore ${score}\nply 8\nresult 1\ne\n`.repeat(count);

async function imported(text) {
  const out = newFolder();
  await importData([fileWith('games.plain', text)], out, { source: 'Toy 1.0', depth: 9 });
  return out;
}

function material(fen) {
  const [pieces, side] = fen.split(' ');
  const forWhite = [...pieces].reduce((sum, p) => sum + (WORTH[p.toLowerCase()] ?? 0) * (p < 'a' ? 1 : -1), 0);
  return side === 'w' ? forWhite : 0 - forWhite;
}

function reachable(fen, plies) {
  if (plies === 0) return [];
  return listMoves(parseFen(fen)).flatMap((move) => {
    const board = parseFen(fen);
    board.play(move);
    return [makeFen(board), ...reachable(makeFen(board), board.inCheck() ? 1 : plies - 1)];
  });
}

test('a neighbour is near its position, and takes on what the old score knew, for its own side', async () => {
  const [data, out] = [await imported(plain(PAWN_UP, 160)), newFolder()];
  await rescore({ data, out, engine, static: true, neighbours: 100, neighbourPlies: 2, carry: 0.5, threads: 1 });
  const [rows, near] = [await rowsOf(out), new Set(reachable(PAWN_UP, 2))];
  expect(rows).toHaveLength(100);
  expect(new Set(rows.map(({ fen }) => fen)).size).toBeGreaterThan(50);
  for (const { fen, score, result, flags } of rows) {
    const sign = fen.includes(' w ') ? 1 : -1;
    expect(near).toContain(fen);
    expect([score, result]).toEqual([flags & IN_CHECK ? NO_SCORE : material(fen) + sign * 30, sign]);
  }
  const [source] = (await statementOf(out)).sources;
  expect(source).toMatchObject({ staticEval: true, neighbours: { count: 100, plies: 2, carry: 0.5, seed: 1 } });
  expect(source.depth).toBeUndefined();
});

test('neighbours depend on the seed, and neither on threads nor on a resume', async () => {
  const data = await imported(plain(PAWN_UP, 160, 200) + plain(START_FEN, 20, 200));
  const options = { data, engine, static: true, neighbours: 5 };
  const [whole, resumed, other] = [newFolder(), newFolder(), newFolder()];
  await rescore({ ...options, out: whole, threads: 1 });
  await rescore({ ...options, out: other, threads: 1, seed: 2 });
  const stop = new AbortController();
  const onProgress = ({ task, done }) => task === 'rescoring' && done > 500 && stop.abort();
  await expect(rescore({ ...options, out: resumed, threads: 1, signal: stop.signal, onProgress })).rejects.toThrow();
  const { resumedFrom } = await rescore({ ...options, out: resumed, threads: 2 });
  expect(resumedFrom > 0 && resumedFrom < 2000).toBe(true);
  expect(await rowsOf(resumed)).toEqual(await rowsOf(whole));
  expect(await rowsOf(other)).not.toEqual(await rowsOf(whole));
});

test('an audit draws the neighbours again, and finds a changed label or position', async () => {
  const [parent, data] = [await imported(plain(PAWN_UP, 160, 70)), newFolder()];
  await rescore({ data: parent, out: data, engine, static: true, neighbours: 3, threads: 1 });
  const options = { engine, parent, threads: 1 };
  expect(await audit({ ...options, data })).toMatchObject({ passed: true, games: 2, positions: 210 });
  await expect(audit({ engine, data })).rejects.toThrow('--parent');
  const claims = { parents: [await readArtifact(parent)] };
  for (const column of ['score', 'halfmove']) {
    const forged = await forge(data, { claims, rows: ({ columns }) => columns[column][200]++ });
    expect((await audit({ ...options, data: forged })).differences[0].message).toContain('row 200');
  }
});

test.each([
  [{ engine: toyEngine() }, /no answer to "eval"/],
  [{ engine: toyEngine({ evalFactors: [3, 3] }) }, /times the score of its search/],
  [{ engine: toyEngine({ evalFactors: [1, -1] }) }, /not for the side to move/],
  [{ engine, depth: 3 }, /takes no depth/],
])('static labels are refused where they would be wrong: %#', async (given, message) => {
  const data = await imported(plain(PAWN_UP, 160));
  await expect(rescore({ data, out: newFolder(), static: true, threads: 1, ...given })).rejects.toThrow(message);
});

test('a recipe rescores a data set above it, and its dry run knows the size and then that it is done', async () => {
  const path = join(scratch(), 'recipe.json');
  const games = { import: fileWith('games.plain', plain(PAWN_UP, 160, 100)), source: 'Toy 1.0', depth: 9, eval: 'hce' };
  const near = { rescore: 'games', engine, static: true, neighbours: 3 };
  const train = { arch: 'chess768_32x2-1', data: ['near'], validation: ['games'], positions: 600 };
  const recipe = {
    version: 2,
    key: 'throwaway',
    hardware: 'own',
    threads: 1,
    train,
    check: { policy: 'own-data:Toy' },
  };
  writeFileSync(path, JSON.stringify({ ...recipe, data: { near, games } }));
  await expect(planRecipe(path)).rejects.toThrow('"data.near" rescores "games", which is not a data set above it');
  writeFileSync(path, JSON.stringify({ ...recipe, data: { games, near } }));
  expect((await planRecipe(path)).steps[1]).toMatchObject({ action: 'rescore', done: false, positions: 300 });
  expect(await runRecipe(path)).toMatchObject({ check: { nets: [{ violations: [] }] }, accepted: true });
  expect((await planRecipe(path)).steps.map(({ done }) => done)).toEqual([true, true, true]);
});
