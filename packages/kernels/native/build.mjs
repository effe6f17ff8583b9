// Compiles the addon with the system's C++ compiler (or $CXX), unless it is up to date. It only warns on failure,
// because the TypeScript kernels can stand in. Calling the compiler directly needs neither Python nor a download.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const require = createRequire(import.meta.url);
const native = fileURLToPath(new URL('.', import.meta.url));
const output = join(native, '..', 'build');
const addon = join(output, `${process.platform}-${process.arch}.node`);

const compiler = process.env.CXX || 'c++';
const flags = [
  ...['-std=c++17', '-O3', '-fPIC', '-pthread', '-fvisibility=hidden', '-Wall', '-Wextra'],
  // Every instruction set must round alike, and integer sums wrap as they do in the engines.
  ...['-ffp-contract=off', '-fno-math-errno', '-fno-trapping-math', '-fwrapv', '-fno-strict-aliasing'],
  ...['-DNAPI_VERSION=8', '-DNODE_ADDON_API_CPP_EXCEPTIONS', '-DNODE_ADDON_API_CPP_EXCEPTIONS_ALL'],
  ...(process.env.CXXFLAGS?.split(' ').filter(Boolean) ?? []),
];
const linkFlags = process.platform === 'darwin' ? ['-bundle', '-undefined', 'dynamic_lookup'] : ['-shared'];
const compile = (...args) => promisify(execFile)(compiler, [...flags, ...args]);

const files = readdirSync(native, { recursive: true })
  .filter((file) => /\.(cc|h)$/.test(file))
  .sort()
  .map((file) => join(native, file));
const stamp = files
  .reduce((hash, file) => hash.update(readFileSync(file)), createHash('sha256').update(String(flags)))
  .digest('hex');

/** A packed addon is no use where it does not load, as under an older C library. */
function isUpToDate() {
  try {
    return readFileSync(`${addon}.stamp`, 'utf8') === stamp && Boolean(require(addon));
  } catch {
    return false;
  }
}

if (process.platform === 'win32') {
  console.warn('The vector kernels need Linux, macOS or WSL; the far slower TypeScript ones will run.');
} else if (!isUpToDate()) {
  console.warn('Compiling the vector kernels');
  mkdirSync(output, { recursive: true });
  const work = mkdtempSync(join(output, 'objects-'));
  try {
    const headers = [dirname(require.resolve('node-addon-api')), require('node-api-headers').include_dir];
    const objects = await Promise.all(
      files
        .filter((file) => file.endsWith('.cc'))
        .map(async (source, number) => {
          const object = join(work, `${number}-${basename(source)}.o`);
          const { stderr } = await compile(...headers.map((folder) => `-isystem${folder}`), '-c', source, '-o', object);
          process.stderr.write(stderr);
          return object;
        }),
    );
    await compile(...linkFlags, ...objects, '-o', join(work, 'addon'));
    renameSync(join(work, 'addon'), addon);
    writeFileSync(`${addon}.stamp`, stamp);
  } catch (error) {
    rmSync(addon, { force: true });
    console.warn(
      `${error.stderr || error.message}\nThe vector kernels could not be compiled; the far slower TypeScript ones will run.`,
    );
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}
