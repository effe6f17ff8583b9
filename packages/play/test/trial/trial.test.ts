// What a statement says of an engine is what the engine was seen to do.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chess } from '@ign-train/engine';
import { generate } from '@ign-train/play';
import { buildEngine } from '@ign-train/play/internal';
import { attestData, audit, openDataSet, rescore, type GenerateOptions } from 'ign-train';
import { posixOnly, repository, scratch, systemProgram } from 'test-support';
import { describe, expect, test } from 'vitest';
import { fileWith, newFolder, recordsOf, rowsOf, statementOf, toyEngine } from '../../../cli/test/toy-engine.js';

async function run(options: Partial<GenerateOptions> & { engine: string }) {
  const warnings: string[] = [];
  const usual = { seed: 1, positions: 20, maxPlies: 30, threads: 1, repeatTable: 0, out: newFolder() };
  const { out } = await generate(chess, { ...usual, onWarning: (text) => warnings.push(text), ...options });
  return { out, source: (await statementOf(out)).sources[0], index: (await openDataSet(out)).index, warnings };
}

describe('a limit', () => {
  test('that Ethereal ignores is declared, however small it is', async (context) => {
    const engine = systemProgram(context, 'ethereal-chess');
    const { source, warnings } = await run({ engine, nodes: 20, options: { Hash: 2 } });
    expect(source.grades).toMatchObject({ engine: 'measured', limit: 'declared' });
    expect(warnings).toEqual([expect.stringMatching(/ignores its limit: asked for \d+ nodes, it reports depth 1/)]);
  });

  test('that is kept only during the trial is declared', async () => {
    const { source, warnings } = await run({ engine: toyEngine({ tiresAt: 40 }), depth: 2, positions: 100 });
    expect([source.grades!.limit, warnings]).toEqual([
      'declared',
      [expect.stringContaining('did not keep to the limit')],
    ]);
  });

  test.for([
    ['check', { softNodes: 300 }, ['setoption name SoftNodes value true', 'go nodes 300']],
    ['check', { nodes: 300, options: { SoftNodes: true } }, ['go nodes 300']],
    ['spin', { softNodes: 300 }, ['setoption name SoftNodes value 300', 'go nodes 300000']],
  ] as const)('that is soft, by a %s option, is recorded as such', async ([soft, limit, commands]) => {
    const heard = join(scratch(), 'heard');
    const { source } = await run({ engine: toyEngine({ soft, heard }), ...limit });
    expect([source.softNodes, source.nodes, source.grades!.limit]).toEqual([300, undefined, 'measured']);
    expect(readFileSync(heard, 'utf8').split('\n')).toEqual(expect.arrayContaining([...commands]));
  });

  test('that is soft is refused by an engine without one, and audits in the built-in engine', async () => {
    await expect(run({ engine: toyEngine(), softNodes: 300 })).rejects.toThrow('no option for a soft limit');
    const { out } = await run({ engine: 'builtin', softNodes: 60, options: { Hash: 1 } });
    expect(await audit({ data: out, engine: 'builtin', threads: 1 })).toMatchObject({ passed: true });
  });
});

test("Stockfish's net is confirmed by its values, which give its unit, unless it is switched off", async (context) => {
  const [engine, folder] = [systemProgram(context, 'stockfish'), scratch()];
  execFileSync(engine, { cwd: folder, input: 'export_net own.nnue\nquit\n' });
  const teacher = { engine, net: join(folder, 'own.nnue'), depth: 1 };

  const used = await run({ ...teacher, options: { Hash: 1 } });
  expect([used.source.grades, used.warnings]).toEqual([
    { engine: 'measured', net: 'measured', limit: 'measured', scoreUnit: 'measured' },
    [],
  ]);
  // Stockfish 15.1 prints 100 for 361, after scaling the net's value by 1.0 to 1.3.
  expect(used.index.scoreUnit).toBeGreaterThan(27);
  expect(used.index.scoreUnit).toBeLessThan(36);
  expect([used.source.scoreUnit, used.index.printedUnit]).toEqual([used.index.scoreUnit, 100]);
  expect(used.index.phaseUnits!.at(-1)! / used.index.phaseUnits![0]).toBeGreaterThan(1.2);

  const off = await run({ ...teacher, options: { Hash: 1, 'Use NNUE': false } });
  expect(off.source).toMatchObject({ teacher: { evidence: 'declared' }, grades: { net: 'declared' }, scoreUnit: 100 });
  expect(off.warnings).toEqual([expect.stringContaining('it is not using that net')]);
});

test('a build that packs its net is accepted by its values', async (context) => {
  posixOnly(context);
  const [cwd, net] = [scratch(), join(repository, 'packages/cli/test/fixtures/killers/net.bin')];
  // A script with the packed net appended. It unpacks it for the built-in engine, and hides the EvalFile option.
  const builtin = `"${process.execPath}" "${join(repository, 'packages/cli/dist/bin.js')}" engine --net "$0.$$"`;
  const script = `#!/bin/sh\ntail -n +3 "$0" | gunzip > "$0.$$"; ${builtin} | grep --line-buffered -v EvalFile; exit\n`;
  writeFileSync(join(cwd, 'source'), script);
  const command = 'gzip < "$NET" | cat source - > program && chmod +x program';
  const build = { command, cwd, engine: join(cwd, 'program'), choice: { options: { Hash: 1 } } };
  const copy = await buildEngine(chess, { ...build, net, folder: scratch() }, {});
  expect(readFileSync(copy).includes(readFileSync(net))).toBe(false);
});

test('a score unit that is given is declared, and leaves the scores as they were printed', async () => {
  const labeller = { engine: 'builtin', depth: 1, options: { Hash: 1 }, threads: 1 };
  const given = await run({ ...labeller, scoreUnit: 40 });
  expect([given.index.scoreUnit, given.index.printedUnit, given.source.grades!.scoreUnit]).toEqual([
    40,
    undefined,
    'declared',
  ]);
  const again = await rescore({ ...labeller, data: given.out, out: newFolder(), scoreUnit: 250 });
  expect((await openDataSet(again.out)).index.scoreUnit).toBe(250);
  expect(await rowsOf(given.out)).toEqual(await rowsOf((await run(labeller)).out));
});

test("genfens gives the openings, each in turn, and an audit has the auditor's engine make them again", async () => {
  const engine = toyEngine({ genfens: true });
  const { out, source } = await run({ engine, depth: 2, genfens: 12, seed: 3, positions: 60 });
  expect(source.genfens).toMatchObject({ command: 'genfens 12 seed 1430467521 book None', count: 12, chunk: 12 });
  const games = await recordsOf(out);
  expect(games.length).toBeGreaterThan(2);
  expect(new Set(games.map(({ fen }) => fen)).size).toBe(games.length);
  expect(games.filter(({ fen, opening }) => opening !== '' || !fen.endsWith(' 2'))).toEqual([]);
  expect(await audit({ data: out, engine, threads: 1 })).toMatchObject({ passed: true, notes: [] });
  await expect(run({ engine: toyEngine(), depth: 2, genfens: 12 })).rejects.toThrow('no genfens command');
});

describe('data attest', () => {
  const record = 'fen 4k3/8/8/8/8/8/4P3/4K3 w - - 0 9\nmove e2e4\nscore 50\nply 16\nresult 1\ne\n';

  /** Like Igel: a UCI engine whose `gen` writes for ever. */
  function generator(name = 'Maker 1.0') {
    const path = join(scratch(), 'maker');
    const script = `#!/bin/sh
      while read -r command count; do case $command in
        uci) printf 'id name ${name}\\nuciok\\n';; isready) echo readyok;; quit) exit;; crash) exit 4;;
        copy) cp "$count" data.plain;;
        gen) echo started > notes.log; n=0; while [ $n != $count ]; do printf '${record}' >> data.plain; n=$((n + 1)); done;;
      esac; done`;
    writeFileSync(path, script, { mode: 0o755 });
    return path;
  }

  test('signs the binary, the command and the counts, and takes the limit on trust', async (context) => {
    posixOnly(context);
    const [engine, book] = [generator(), fileWith('book.epd', 'openings')];
    const { out } = await attestData({ engine, book, send: ['gen 5'], depth: 8, out: newFolder() });
    expect((await statementOf(out)).sources).toMatchObject([
      {
        ...{ depth: 8, positions: 5, book: { name: 'book.epd' }, files: [{ name: 'data.plain' }] },
        engine: { name: 'Maker 1.0', sha256: expect.any(String) },
        generator: { command: ['gen 5'], counts: { files: 1, positions: 5 } },
        grades: { engine: 'measured', limit: 'declared' },
      },
    ]);
    await expect(attestData({ engine, send: ['gen 5'], out })).rejects.toMatchObject({ code: 'ALREADY_EXISTS' });
    await expect(attestData({ engine, send: ['crash'], out: newFolder() })).rejects.toThrow('exited with status 4');
    await expect(attestData({ engine, out: newFolder() })).rejects.toThrow('wrote nothing');
  });

  test('stops a generator that never ends', async (context) => {
    posixOnly(context);
    const { positions } = await attestData({ engine: generator(), send: ['gen -1'], positions: 50, out: newFolder() });
    expect(positions).toBeGreaterThanOrEqual(50);
  });

  test("does not take another's file for the engine's work", async (context) => {
    posixOnly(context);
    const send = [`copy ${fileWith('theirs.plain', record)}`];
    expect((await attestData({ engine: generator(), send, out: newFolder() })).grades.engine).toBe('declared');
  });
});
