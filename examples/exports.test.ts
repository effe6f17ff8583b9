// The manual is the API: what it shows compiles and runs, and little else is exported.
import { execFile } from 'node:child_process';
import { copyFileSync, cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { cliJson, posixOnly, repository, scratch } from 'test-support';
import ts from 'typescript';
import { beforeAll, expect, test } from 'vitest';

const read = (path: string) => readFileSync(join(repository, path), 'utf8');
const inFolder = (folder: string) => readdirSync(join(repository, folder)).map((name) => `${folder}/${name}`);
const packages = inFolder('packages');
const pages = ['README.md', ...inFolder('docs'), ...packages.map((folder) => `${folder}/README.md`)].filter((page) =>
  page.endsWith('.md'),
);
const snippets = pages.flatMap((page) =>
  [...read(page).matchAll(/^```[jt]s\n([^]*?)^```/gm)].map(([, code], i) => ({ name: `${page} ${i + 1}`, code })),
);
const scripts = inFolder('examples').filter((path) => path.endsWith('.mjs'));

const SMALL = { positions: 300, games: 2, nodes: 50, depth: 1 };

const home = scratch();
const fileOf = (name: string) => join(home, `${name.replace(/\W/g, '-')}.mjs`);
let program: ts.Program;

beforeAll(() => {
  symlinkSync(join(repository, 'examples/node_modules'), join(home, 'node_modules'), 'junction');
  for (const { name, code } of snippets) writeFileSync(fileOf(name).replace(/mjs$/, 'mts'), code);
  const { config } = ts.readConfigFile(join(repository, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, repository);
  const roots = [
    ...snippets.map(({ name }) => fileOf(name).replace(/mjs$/, 'mts')),
    ...[...scripts, ...packages.map((folder) => `${folder}/src/index.ts`)].map((path) => join(repository, path)),
  ];
  const typeRoots = [join(repository, 'node_modules/@types')];
  program = ts.createProgram(roots, { ...options, typeRoots, incremental: false, checkJs: true, noImplicitAny: false });
});

test('the code of the manual and of the examples has no type error', () => {
  const own = program.getRootFileNames().filter((path) => !path.endsWith('index.ts'));
  expect(own.length).toBeGreaterThan(15);
  const errors = own.flatMap((path) => program.getSemanticDiagnostics(program.getSourceFile(path)));
  expect(errors.map((one) => `${one.file.fileName}: ${ts.flattenDiagnosticMessageText(one.messageText, ' ')}`)).toEqual(
    [],
  );
});

test('a misspelt parameter is a type error', () => {
  const path = join(home, 'misspelt.mts');
  writeFileSync(
    path,
    `import { train } from 'ign-train';\ntrain({ arch: '', out: '', parameters: { learningRat: 1 } });`,
  );
  const misspelt = ts.createProgram([path], program.getCompilerOptions(), undefined, program);
  expect(misspelt.getSemanticDiagnostics(misspelt.getSourceFile(path))[0].messageText).toContain('learningRat');
});

test('the manual names every function and class that a package exports', () => {
  const manual = new Set([...pages, ...scripts].flatMap((path) => read(path).match(/\w+/g)));
  const checker = program.getTypeChecker();
  const unnamed = packages.flatMap((folder) => {
    const index = checker.getSymbolAtLocation(program.getSourceFile(join(repository, folder, 'src/index.ts')));
    const values = checker.getExportsOfModule(index).filter((one) => checker.getAliasedSymbol(one).valueDeclaration);
    return values.filter(({ name }) => !manual.has(name)).map(({ name }) => `${folder}: ${name}`);
  });
  expect(unnamed).toEqual([]);
});

test('the code of the manual runs, at a small size', async (context) => {
  posixOnly(context);
  const run = (line: string) => cliJson(line.split(' '), { cwd: home });
  const games = join(repository, 'examples/data/validation.binpack');
  copyFileSync(games, join(home, 'games.binpack'));
  const engine = `#!/bin/sh\nexec "${process.execPath}" "${repository}/packages/cli/dist/bin.js" engine\n`;
  writeFileSync(join(home, 'igel'), engine, { mode: 0o755 });
  const description = await run('net describe chess768_32x2-1');
  writeFileSync(join(home, 'my-engine.yaml'), JSON.stringify(description));
  const recipe = { version: 3, data: { games: { import: games } }, train: { arch: description, positions: 1000 } };
  writeFileSync(join(home, 'recipe.yaml'), JSON.stringify(recipe));
  await run('keygen --out author');
  for (const [seed, out] of ['net.bin', 'new.nnue', 'old.nnue', 'nets/a.nnue'].entries()) {
    const line = `train --arch my-engine.yaml --data games.binpack --positions 100k --seed ${seed} --out ${seed}`;
    const { net } = await run(`${line} --learning-rate 0.02 --threads 1`);
    cpSync(join(home, net), join(home, out));
  }
  await run('net random --arch zero-wdl-8 --out net.onnx');
  await run('net random --arch edax-linear --out eval.dat');
  await run('generate --game reversi --engine builtin --depth 1 --positions 2k --out data/wthor');
  for (const { name, code } of snippets.filter(({ code }) => !code.includes('redis://'))) {
    const small = code.replace(/(positions|games|nodes|depth): '?[\w.]+'?/g, (_, key) => `${key}: ${SMALL[key]}`);
    const compilerOptions = { target: ts.ScriptTarget.ESNext };
    writeFileSync(fileOf(name), ts.transpileModule(small, { compilerOptions }).outputText);
    await promisify(execFile)(process.execPath, [fileOf(name)], { cwd: home });
  }
});
