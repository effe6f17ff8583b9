// Bundles a package's source into its dist folder. It takes a few hundredths of a second, so every test run starts with it.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { precompileSchemas } from './precompile-schemas.mjs';

export const root = fileURLToPath(new URL('..', import.meta.url));

export const packageFolders = readdirSync(join(root, 'packages'))
  .map((name) => join(root, 'packages', name))
  .filter((folder) => existsSync(join(folder, 'package.json')));

export async function bundle(folder) {
  if (existsSync(join(folder, 'native')))
    spawnSync(process.execPath, [join(folder, 'native/build.mjs')], { stdio: 'inherit' });
  const dist = join(folder, 'dist');
  const entries = readdirSync(join(folder, 'src')).filter((file) =>
    /^(index|internal|portable|web|bin|.*-worker)\.ts$/.test(file),
  );
  const { outputFiles } = await build({
    absWorkingDir: folder,
    entryPoints: entries.map((file) => `src/${file}`),
    outdir: dist,
    bundle: true,
    splitting: true,
    packages: 'external',
    format: 'esm',
    platform: 'node',
    target: 'node20',
    tsconfig: join(root, 'tsconfig.build.json'),
    write: false,
  });
  mkdirSync(dist, { recursive: true });
  // A file that has not changed is left alone, as a running command may be about to load it.
  for (const { path, text } of outputFiles)
    if (!existsSync(path) || readFileSync(path, 'utf8') !== text)
      writeFileSync(path, text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  for (const name of readdirSync(dist).filter((name) => name.endsWith('.js')))
    if (!outputFiles.some(({ path }) => basename(path) === name)) rmSync(join(dist, name));
  if (basename(folder) === 'provenance') precompileSchemas(folder);
}
