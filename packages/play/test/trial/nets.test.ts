// An engine's net and its unit are those that it was seen to have.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chess } from '@ign-train/engine';
import { nnueFamily, parseArchitecture, testNet } from '@ign-train/nnue/internal';
import { audit, generate, match, rescore } from '@ign-train/play';
import { doubtAboutEmbedding } from '@ign-train/play/internal';
import { cli, scratch } from 'test-support';
import { expect, test } from 'vitest';
import { newFolder, rowsOf, statementOf } from '../../../cli/test/toy-engine.js';

const arch = 'chess768_16x2-1';
const home = scratch();
const parent = testNet(parseArchitecture(arch));
const tuned = testNet(parseArchitecture(arch));
tuned.tensors.l0w.forEach((_, at, rows) => (rows[at] += at % 37 === 0 ? 2 : 0));
const [net, child] = [parent, tuned].map((one, at) => {
  const path = join(home, `net-${at}${nnueFamily.extension(arch)}`);
  writeFileSync(path, one.toBytes());
  return path;
});

/** The net's bytes are not in the program, as in a build that reorders them. */
function builtWith(path: string, habits: object = {}): string {
  const program = join(scratch(), 'engine');
  const script = new URL('net-engine.mjs', import.meta.url);
  const argument = JSON.stringify(JSON.stringify({ path, arch, ...habits }));
  const text = `#!/usr/bin/env node\nprocess.argv.splice(2, 0, ${argument});\nimport(${JSON.stringify(script)});\n`;
  writeFileSync(program, text, { mode: 0o755 });
  return program;
}

const engine = builtWith(net);
const quick = { depth: 1, positions: 150, threads: 1, seed: 1, maxPlies: 160, repeatTable: 0, allowClamped: true };
const endless = { ...quick, maxOpeningScore: 0, winPlies: 0, drawPlies: 0 };

test('a build that still holds the parent of a slightly tuned net is told from it everywhere', async () => {
  const stale = { engine, net: child, arch };
  const refusal = { code: 'NET_NOT_LOADED', message: expect.stringContaining('holds another net') };
  await expect(generate(chess, { ...stale, ...quick, out: newFolder() })).rejects.toMatchObject(refusal);
  const sides = { first: stale, second: { engine }, depth: 1, games: 2 };
  await expect(match(chess, sides)).rejects.toMatchObject(refusal);
  expect(await doubtAboutEmbedding(chess, { engine, net, arch }, {})).toBeUndefined();

  const [right, wrong] = await Promise.all([net, child].map((path) => cli(['net', 'check', path, '--engine', engine])));
  expect([right.status, right.stdout]).toEqual([0, expect.stringContaining('100 of 100 are equal')]);
  expect([wrong.status, wrong.stdout]).toEqual([1, expect.stringContaining('rebuild the engine')]);
});

test("labels are the net's values in every phase, and an audit replays them", async () => {
  const { out } = await generate(chess, { engine, net, arch, ...endless, out: newFolder() });
  const [source] = (await statementOf(out)).sources;
  expect(source).toMatchObject({ teacher: { evidence: 'values' }, grades: { net: 'measured', scoreUnit: 'measured' } });
  expect(source.phaseUnits!.at(-1)! / source.phaseUnits![0]).toBeGreaterThan(1.6);
  expect(await audit(chess, { data: out, engine, net, arch, threads: 1 })).toMatchObject({ passed: true });

  const fens = [
    'r1bq1rk1/pp1p1ppp/2n5/8/8/2N5/PP1P1PPP/R1BQ1RK1',
    '4r1k1/pp3p2/8/8/8/8/PP3PP1/2R3K1',
    '8/5pk1/8/8/8/2N5/P7/6K1',
  ];
  const opened = await chess.openEngine({ engine });
  const player = opened.evenPlayer!(
    await opened.player({ chess960: false }),
    source.scoreUnit as number,
    source.phaseUnits!,
  );
  for (const fen of fens.map((placement) => `${placement} w - - 0 1`)) {
    const { move, score } = await player.search({ fen, moves: [], limit: { depth: 1 } });
    const position = chess.position(fen, { chess960: false });
    position.play(move!);
    const value = -parent.value(`${position}`);
    expect(Math.abs((100 * score!.value) / Number(source.scoreUnit) - value)).toBeLessThan(0.03 * Math.abs(value) + 3);
  }
  await player.close();

  const again = await rescore(chess, {
    data: out,
    engine,
    net,
    arch,
    depth: 1,
    threads: 1,
    allowClamped: true,
    out: newFolder(),
  });
  expect((await rowsOf(again.out)).map(({ score }) => score)).toEqual((await rowsOf(out)).map(({ score }) => score));
});

test('without a net the unit is found from eval, or the normalisation is turned off, or the unit is asked for', async () => {
  const run = async (habits: object, more: object = {}) => {
    const { out } = await generate(chess, {
      engine: builtWith(net, habits),
      ...endless,
      positions: 5,
      out: newFolder(),
      ...more,
    });
    return (await statementOf(out)).sources[0];
  };
  const found = await run({});
  expect([found.scoreUnit, found.grades!.scoreUnit]).toEqual([expect.closeTo(38, 0), 'measured']);
  expect((await run({ printsRaw: false, hasSwitch: true })).engine!.options).toEqual({ NormalizeEval: 'false' });
  await expect(run({ printsRaw: false })).rejects.toThrow('--score-unit');
});

test('a combo takes only its own values, and UCI_Chess960 must agree with the variant', async () => {
  const open = (Style: string) => chess.openEngine({ engine, options: { Style } });
  expect((await open('risky play')).identity.engine.options).toEqual({ Style: 'Risky Play' });
  await expect(open('Wild')).rejects.toThrow('is not one of Solid, Risky Play');
  expect(() => chess.generateSettings({ depth: 1, options: { uci_chess960: 'true' } }, { hasBook: false })).toThrow(
    '--variant',
  );
  const second = { options: { UCI_Chess960: false } };
  expect(() => chess.matchSettings({ variant: 'dfrc', second }, false)).toThrow('contradicts the variant dfrc');
});
