// Builds the addon for other platforms with Zig, all on this machine, unless it is up to date.
//   node scripts/prebuild.mjs [PLATFORM...]     all five by default
// Zig is $ZIG, or the one on the PATH, or else micromamba installs it in the user's cache folder.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { compileAddon, currentStamp, ZIG_TARGETS, zigToolchain } from '../packages/kernels/native/compile.mjs';
import { cacheFolder } from './cache-folder.mjs';

const ZIG_VERSION = '0.15.2';

function fail(message) {
  console.error(message);
  process.exit(1);
}

function findZig() {
  if (process.env.ZIG) return process.env.ZIG;
  const prefix = join(cacheFolder, `zig-${ZIG_VERSION}`);
  const cached = join(prefix, 'bin', 'zig');
  const isRight = (zig) => spawnSync(zig, ['version'], { encoding: 'utf8' }).stdout?.trim() === ZIG_VERSION;
  const found = ['zig', cached].find(isRight);
  if (found) return found;
  const create = ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', `zig=${ZIG_VERSION}`];
  spawnSync('micromamba', create, { stdio: ['ignore', 2, 2] });
  if (isRight(cached)) return cached;
  return fail(
    `The addons of other platforms need Zig ${ZIG_VERSION}: put it or micromamba on the PATH, or set ZIG.\n` +
      'To pack the addon of this machine alone, run: npm run tarballs:local',
  );
}

const platforms = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(ZIG_TARGETS);
const unknown = platforms.find((platform) => !(platform in ZIG_TARGETS));
if (unknown) fail(`${unknown} is not one of ${Object.keys(ZIG_TARGETS).join(', ')}`);

let zig;
for (const platform of platforms.filter((platform) => !currentStamp(platform)?.isPrebuilt)) {
  zig ??= findZig();
  console.warn(`Compiling the vector kernels for ${platform}`);
  await compileAddon(platform, zigToolchain(zig, platform), { flags: ['-Werror'], isPrebuilt: true }).catch((error) =>
    fail(error.stderr || error.message),
  );
}
