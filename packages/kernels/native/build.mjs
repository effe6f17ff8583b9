// The install script. It keeps an addon that fits this machine, and otherwise compiles one; `--force` always compiles.
// It only warns on failure, because the TypeScript kernels can stand in.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import * as addon from './compile.mjs';

const { HOST, ZIG_TARGETS } = addon;
const words = (text = '') => text.split(' ').filter(Boolean);
const flags = words(process.env.CXXFLAGS);

/** A packed addon is no use where it does not load, as under another C library. */
function fits() {
  const stamp = addon.currentStamp(HOST);
  if (!stamp || !(stamp.isPrebuilt || String(stamp.flags) === String(flags))) return false;
  try {
    return Boolean(createRequire(import.meta.url)(addon.addonPath(HOST)));
  } catch {
    return false;
  }
}

function findToolchain() {
  const { CXX } = process.env;
  if (CXX) return addon.systemToolchain(existsSync(CXX) ? [CXX] : words(CXX), HOST);
  const answers = (program, word) => spawnSync(program, [word]).status === 0;
  if (answers('c++', '--version')) return addon.systemToolchain(['c++'], HOST);
  if (HOST in ZIG_TARGETS && answers('zig', 'version')) return addon.zigToolchain('zig', HOST);
  throw new Error('There is no C++ compiler: neither c++ nor zig is on the PATH, and CXX is not set.');
}

// An addon of older sources must never be packed.
for (const platform of Object.keys(ZIG_TARGETS)) {
  if (platform !== HOST && !addon.currentStamp(platform)) addon.removeAddon(platform);
}

if (process.argv.includes('--force') || !fits()) {
  console.warn('Compiling the vector kernels');
  try {
    process.stderr.write(await addon.compileAddon(HOST, findToolchain(), { flags }));
  } catch (error) {
    addon.removeAddon(HOST);
    console.warn(
      `${error.stderr || error.message}\nThe vector kernels could not be compiled; the far slower TypeScript ones will run.`,
    );
  }
}
