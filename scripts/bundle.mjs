// Bundles a package's source into its dist folder. It takes a few hundredths of a second, so every test run starts with it.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, isAbsolute, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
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
  const { output } = await build({
    cwd: folder,
    input: entries.map((file) => `src/${file}`),
    // Other packages are left to Node, except the helpers that the bundler itself adds.
    external: (name) => !/^(\.|@oxc-project\/runtime)/.test(name) && !isAbsolute(name),
    platform: 'node',
    transform: { target: 'node20' },
    tsconfig: join(root, 'tsconfig.build.json'),
    // V8 folds a constant into a hot loop only if it is a `const` of the same file. The search gains a fifth.
    output: { topLevelVar: false },
    optimization: { inlineConst: { mode: 'all' } },
    write: false,
  });
  mkdirSync(dist, { recursive: true });
  // A file that has not changed is left alone, as a running command may be about to load it.
  for (const { fileName, code } of output) {
    const path = join(dist, fileName);
    if (!existsSync(path) || readFileSync(path, 'utf8') !== code)
      writeFileSync(path, code, { mode: code.startsWith('#!') ? 0o755 : 0o644 });
  }
  for (const name of readdirSync(dist).filter((name) => name.endsWith('.js')))
    if (!output.some(({ fileName }) => fileName === name)) rmSync(join(dist, name));
  if (basename(folder) === 'provenance') precompileSchemas(folder);
}
