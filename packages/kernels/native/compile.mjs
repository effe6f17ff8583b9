// Compiles the addon for one platform. Calling the compiler directly needs neither Python nor a download.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const require = createRequire(import.meta.url);
const native = fileURLToPath(new URL('.', import.meta.url));

export const BUILD_FOLDER = join(native, '..', 'build');
export const HOST = `${process.platform}-${process.arch}`;

/** The platforms that get a prebuilt addon, in Zig's words. Each names the oldest system that Node 20 runs on. */
export const ZIG_TARGETS = {
  'linux-x64': 'x86_64-linux-gnu.2.28',
  'linux-arm64': 'aarch64-linux-gnu.2.28',
  'win32-x64': 'x86_64-windows-gnu',
  'darwin-arm64': 'aarch64-macos.11.0',
  'darwin-x64': 'x86_64-macos.10.15',
};

const FLAGS = [
  ...['-std=c++17', '-O3', '-fPIC', '-pthread', '-fvisibility=hidden', '-Wall', '-Wextra'],
  // Every instruction set must round alike, and integer sums wrap as they do in the engines.
  ...['-ffp-contract=off', '-fno-math-errno', '-fno-trapping-math', '-fwrapv', '-fno-strict-aliasing'],
  ...['-DNAPI_VERSION=8', '-DNODE_ADDON_API_CPP_EXCEPTIONS', '-DNODE_ADDON_API_CPP_EXCEPTIONS_ALL'],
];

const files = readdirSync(native, { recursive: true })
  .filter((file) => /\.(cc|h)$/.test(file))
  .map((file) => file.replaceAll(sep, '/'))
  .sort();
const sources = files
  .reduce((hash, file) => hash.update(readFileSync(join(native, file))), createHash('sha256').update(String(FLAGS)))
  .digest('hex');

const run = ([program, ...args]) => promisify(execFile)(program, args, { maxBuffer: 1 << 26 });
const isWindows = (platform) => platform.startsWith('win32');

export const addonPath = (platform, folder = BUILD_FOLDER) => join(folder, `${platform}.node`);

/** What the platform's addon was built with, if it was built from the sources as they are now. */
export function currentStamp(platform) {
  try {
    const stamp = JSON.parse(readFileSync(`${addonPath(platform)}.stamp`, 'utf8'));
    return stamp.sources === sources && readFileSync(addonPath(platform)).length > 0 ? stamp : undefined;
  } catch {
    return undefined;
  }
}

export function removeAddon(platform) {
  for (const suffix of ['', '.stamp']) rmSync(addonPath(platform) + suffix, { force: true });
}

/** GCC, clang or MinGW, as a command that builds for `platform`. */
export function systemToolchain(command, platform) {
  const isMinGw = isWindows(platform);
  return {
    // GCC cannot align the stack on Windows, yet moves vectors there as if it had.
    compile: [...command, ...(isMinGw && !/clang/.test(command) ? ['-Wa,-muse-unaligned-vector-move'] : [])],
    link: platform.startsWith('darwin')
      ? ['-bundle', '-undefined', 'dynamic_lookup']
      : ['-shared', ...(isMinGw ? ['-static'] : [])],
    dlltool: async () => [(await run([...command, '-print-prog-name=dlltool'])).stdout.trim()],
  };
}

/** Zig carries clang and the libraries of every platform. The addon then needs nothing but the system's C library. */
export function zigToolchain(zig, platform) {
  return {
    // Zig turns off 512-bit vectors even for the functions that ask for AVX-512.
    compile: [zig, 'c++', '-target', ZIG_TARGETS[platform], '-s', ...(platform.endsWith('x64') ? ['-mevex512'] : [])],
    link: [
      '-shared',
      ...(platform.startsWith('darwin') ? ['-Wl,-undefined,dynamic_lookup,-install_name,kernels'] : []),
    ],
    dlltool: async () => [zig, 'dlltool'],
  };
}

/** Returns the compiler's warnings. `flags` come after our own, and `isPrebuilt` goes into the stamp. */
export async function compileAddon(
  platform,
  toolchain,
  { flags = [], isPrebuilt = false, folder = BUILD_FOLDER } = {},
) {
  const { include_dir: nodeHeaders, def_paths: definitions } = require('node-api-headers');
  const headers = [dirname(require.resolve('node-addon-api')), nodeHeaders].map((path) => `-isystem${path}`);
  const compiler = [...toolchain.compile, ...FLAGS, ...flags];
  mkdirSync(folder, { recursive: true });
  const work = mkdtempSync(join(folder, 'objects-'));
  try {
    const units = files.filter((file) => file.endsWith('.cc'));
    const inputs = units.map((_, number) => join(work, `${number}.o`));
    // All must end before their folder is removed.
    const results = await Promise.allSettled(
      units.map((file, number) => run([...compiler, ...headers, '-c', join(native, file), '-o', inputs[number]])),
    );
    const failure = results.find(({ status }) => status === 'rejected');
    if (failure) throw failure.reason;
    if (isWindows(platform)) {
      // A DLL must name the program that its imports come from.
      inputs.push(join(work, 'node_api.lib'));
      const names = ['-m', 'i386:x86-64', '-D', 'node.exe', '-d', definitions.node_api_def];
      await run([...(await toolchain.dlltool()), ...names, '-l', inputs.at(-1)]);
    }
    const linked = await run([...compiler, ...toolchain.link, ...inputs, '-o', addonPath(platform, work)]);
    renameSync(addonPath(platform, work), addonPath(platform, folder));
    writeFileSync(`${addonPath(platform, folder)}.stamp`, JSON.stringify({ sources, flags, isPrebuilt }));
    return [...results.map(({ value }) => value), linked].map(({ stderr }) => stderr).join('');
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}
