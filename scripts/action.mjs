// The body of action.yml: builds ign-check where it is not built, and runs it with the action's inputs.
import { execSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const checker = `${root}packages/provenance/dist/bin.js`;

if (!existsSync(checker)) {
  const packages = '--filter . --filter @ign-train/provenance...';
  const options = { cwd: root, stdio: 'inherit' };
  execSync(`npx -y pnpm@10.34.10 install --frozen-lockfile --ignore-scripts --reporter=silent ${packages}`, options);
  execSync('node scripts/build.mjs base provenance', options);
}

const input = (name) =>
  (process.env[`INPUT_${name.toUpperCase()}`] ?? '')
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
const flags = ['policy', 'trust', 'engine'].flatMap((name) => input(name).map((value) => `--${name}=${value}`));
const args = [checker, '--github', ...flags, '--', ...input('nets')];
process.exitCode = spawnSync(process.execPath, args, { stdio: 'inherit' }).status ?? 3;
