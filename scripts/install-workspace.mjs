import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const OLDEST_NODE = '20.19';
const root = fileURLToPath(new URL('..', import.meta.url));

/** Installs the workspace's dependencies and builds the named packages, or all. Throws a line that says what failed. */
export function installWorkspace(flags, packages = '') {
  if (process.versions.node.localeCompare(OLDEST_NODE, 'en', { numeric: true }) < 0)
    throw new Error(`ign-train needs Node ${OLDEST_NODE} or later, and this is ${process.versions.node}`);
  // Some tools disown Node 21 and early 22, where pnpm would leave out the bundler's binary although it runs.
  const install = `install --frozen-lockfile --config.node-version=${OLDEST_NODE}.0 --reporter=append-only --loglevel=error`;
  for (const command of [`npx -y pnpm@10.34.10 ${install} ${flags}`, `node scripts/build.mjs ${packages}`]) {
    // Standard output is kept for the results of the command that follows.
    const { status } = spawnSync(command, { cwd: root, shell: true, stdio: ['ignore', 2, 2] });
    if (status !== 0) throw new Error(`the set-up failed on Node ${process.versions.node}, at: ${command}`);
  }
}
