// Installs the checkout's packages for Windows, and runs Windows' Node under Wine. WINDOWS_NODE is the path of node.exe.
import { execFileSync, spawnSync } from 'node:child_process';
import {
  closeSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cacheFolder } from './cache-folder.mjs';

export const root = fileURLToPath(new URL('..', import.meta.url));
export const installed = mkdtempSync(join(tmpdir(), 'ign-windows-'));
process.on('exit', () => rmSync(installed, { recursive: true, force: true }));

const prefix = process.env.WINEPREFIX ?? join(cacheFolder, 'wine');
// Without the overrides, Wine offers to download .NET and a browser.
const env = { ...process.env, WINEPREFIX: prefix, WINEDEBUG: '-all', WINEDLLOVERRIDES: 'mscoree,mshtml=' };
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, env, stdio: ['ignore', 'ignore', 2] });

/** Wine shows pnpm's links as plain folders, in which no package finds its own. So npm installs the tarballs. */
export function installForWindows() {
  if (!existsSync(process.env.WINDOWS_NODE ?? '')) throw new Error('set WINDOWS_NODE to the path of node.exe');
  run(root, process.execPath, 'scripts/prebuild.mjs', 'win32-x64');
  const pack = ['pack', '--config.ignore-scripts=true', '--pack-destination', installed];
  run(root, 'npx', '-y', 'pnpm@10.34.10', '--filter', './packages/*', ...pack);
  const tarballs = readdirSync(installed).map((name) => `./${name}`);
  writeFileSync(join(installed, 'package.json'), '{ "private": true }');
  const flags = ['--os=win32', '--cpu=x64', '--ignore-scripts', '--prefer-offline', '--no-audit', '--no-fund'];
  run(installed, 'npm', 'install', ...flags, ...tarballs);
  mkdirSync(prefix, { recursive: true });
  // Node refuses the Windows 7 that Wine claims to be.
  run(root, 'winecfg', '-v', 'win10');
}

/** Runs in the folder of the install, and gives the output. Node cannot write to a Unix pipe there, so files stand in. */
export function windowsNode(...args) {
  const paths = ['stdout.txt', 'stderr.txt'].map((name) => join(installed, name));
  const files = paths.map((path) => openSync(path, 'w'));
  const options = { cwd: installed, env, stdio: ['ignore', ...files], timeout: 600_000 };
  const { status, error } = spawnSync('wine', [process.env.WINDOWS_NODE, ...args], options);
  files.forEach((file) => closeSync(file));
  const [stdout, stderr] = paths.map((path) => readFileSync(path, 'utf8'));
  if (status !== 0) throw new Error(`node.exe ${args.join(' ')}\n${error ?? ''}${stdout}${stderr}`);
  return { stdout, stderr };
}
