// Builds the named packages, or all, into their dist folders. `--types` adds the declaration files.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'tsup';
import { precompileSchemas } from './precompile-schemas.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const inImportOrder = 'base provenance kernels core play chess reversi nnue fm zero engine report verify cli'.split(
  ' ',
);

const named = inImportOrder.filter((name) => process.argv.includes(name));

const folders = (named.length > 0 ? named : inImportOrder)
  .map((name) => join(root, 'packages', name))
  .filter(existsSync);

for (const folder of folders) {
  process.chdir(folder);
  if (existsSync('native/build.mjs')) spawnSync(process.execPath, ['native/build.mjs'], { stdio: 'inherit' });
  const entries = readdirSync('src').filter((file) => /^(index|internal|bin|.*-worker)\.ts$/.test(file));
  await build({
    entry: Object.fromEntries(entries.map((file) => [file.slice(0, -3), resolve('src', file)])),
    outDir: resolve('dist'),
    format: 'esm',
    target: 'node20',
    tsconfig: join(root, 'tsconfig.build.json'),
    removeNodeProtocol: false,
    clean: true,
    config: false,
    silent: true,
  });
  if (basename(folder) === 'provenance') precompileSchemas(folder);
}

if (process.argv.includes('--types')) {
  const { writeDeclarations } = await import('./declarations.mjs');
  writeDeclarations(root, folders);
}
