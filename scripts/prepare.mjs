// Makes `npm install git+URL` work. npm installs only the root package and knows nothing of the workspace, so the root
// carries the built packages as they lie, and lists their outside dependencies as its own.
import { execSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';

const run = (command) => execSync(command, { stdio: ['ignore', 2, 2] });
const siblingImport = /(?<=(?:from |import |import\()["'])@ign-train\/(\w+)(?:\/(internal|portable|web))?(?=["'])/g;

function importByPath(dist) {
  for (const name of readdirSync(dist, { recursive: true }).filter((name) => /\.(js|d\.ts)$/.test(name))) {
    const packages = '../'.repeat(name.split(/[\\/]/).length + 1);
    const pathOf = (_, sibling, entry = 'index') => posix.join(packages, sibling, 'dist', `${entry}.js`);
    writeFileSync(join(dist, name), readFileSync(join(dist, name), 'utf8').replace(siblingImport, pathOf));
  }
}

// `pnpm install` and `npx ign-train` run this too, in a checkout whose packages pnpm has linked already.
if (!existsSync('node_modules/.pnpm') || process.env.npm_command === 'pack') {
  // During a global install, npm leaves the clone without its build tools.
  if (!existsSync('node_modules/rolldown'))
    run('npm install --global=false --prefix . --include=dev --ignore-scripts --no-save');
  run('node scripts/build.mjs --types');
  for (const name of readdirSync('packages')) importByPath(join('packages', name, 'dist'));
}
