// The body of action.yml: builds ign-check where it is not built, and runs it with the action's inputs.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { installWorkspace } from './install-workspace.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const checker = `${root}packages/provenance/dist/bin.js`;

try {
  if (!existsSync(checker))
    installWorkspace('--ignore-scripts --filter . --filter @ign-train/provenance...', 'base provenance');
} catch (error) {
  console.error(`::error title=ign-check::${error.message}`);
  process.exit(3);
}
const { generationTable, updateReadme } = await import('../packages/provenance/dist/index.js');
const { annotation } = await import('../packages/provenance/dist/internal.js');

const input = (name) =>
  (process.env[`INPUT_${name.toUpperCase().replace('-', '_')}`] ?? '')
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);

const git = (args, env) =>
  execFileSync('git', args, { encoding: 'utf8', stdio: 'pipe', env: { ...process.env, ...env } }).trim();

/** Writes the files of a branch as the remote has it. A policy may name key files anywhere in it. */
function checkOut(ref, scratch) {
  const tree = join(scratch, 'tree');
  mkdirSync(tree);
  try {
    const depth = git(['rev-parse', '--is-shallow-repository']) === 'true' ? ['--depth=1'] : [];
    git(['fetch', '--quiet', '--no-tags', '--no-recurse-submodules', ...depth, '--', 'origin', ref]);
    const apart = { GIT_INDEX_FILE: join(scratch, 'index'), GIT_WORK_TREE: tree, GIT_LFS_SKIP_SMUDGE: '1' };
    git(['read-tree', '--reset', '-u', '--no-recurse-submodules', 'FETCH_HEAD'], apart);
  } catch (error) {
    throw new Error(`cannot read the policy from ${ref}: ${error.stderr?.trim() || error.message}`, { cause: error });
  }
  return tree;
}

function rulesFrom(ref, scratch) {
  const tree = ref && checkOut(ref, scratch);
  const locate = (value) => {
    if (!tree || /^(ign|own-data:.*|[0-9a-f]{64})$/i.test(value)) return value;
    if (existsSync(resolve(tree, value))) return resolve(tree, value);
    throw new Error(`${value} is not in ${ref}; the policy and the keys count only once they are merged there`);
  };
  return ['policy', 'trust'].flatMap((name) => input(name).map((value) => `--${name}=${locate(value)}`));
}

function check(scratch) {
  const flags = ['engine', 'data', 'external'].flatMap((name) => input(name).map((value) => `--${name}=${value}`));
  const args = [checker, '--github', ...rulesFrom(input('policy-ref')[0], scratch), ...flags, '--', ...input('nets')];
  return spawnSync(process.execPath, args, { stdio: 'inherit' }).status ?? 3;
}

async function checkTable() {
  const [[readme], listed] = [input('table'), input('table-nets')];
  if (!readme && listed.length > 0) throw new Error('table-nets has no effect without table');
  if (!readme) return 0;
  const { markdown } = await generationTable(listed.length > 0 ? listed : input('nets'));
  const { stale } = await updateReadme(readme, markdown, { dryRun: true });
  const advice = `${readme} is stale; write its table again with "ign-train table --readme ${readme}"`;
  console.error(stale ? annotation('error', 'generation table', advice, readme) : 'the table is up to date');
  return Number(stale);
}

const scratch = mkdtempSync(join(tmpdir(), 'ign-check-'));
try {
  process.exitCode = check(scratch);
  process.exitCode ||= await checkTable();
} catch (error) {
  console.error(annotation('error', 'ign-check', error.message));
  process.exitCode = 2;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
