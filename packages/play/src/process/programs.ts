// Finding, starting and ending other programs, in the way of each system.
import { spawn, spawnSync, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { statSync } from 'node:fs';
import { basename, delimiter, join, resolve } from 'node:path';
import { IgnError } from '@ign-train/base';
import { availableBackends } from '@ign-train/kernels';
import { openProcessJob } from '@ign-train/kernels/internal';
import spawnAnywhere from 'cross-spawn';

const isWindows = process.platform === 'win32';

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The file that `path` means as a program. On Windows it may leave out its ending, so one recipe serves every system. */
export function programAt(path: string): string | undefined {
  // A bare name comes last there, since beside `engine.cmd` it is a script for another system.
  const endings = isWindows ? ['.exe', '.bat', '.cmd', ''] : ['', '.exe'];
  return endings.map((ending) => path + ending).find(isFile);
}

/** Debian puts engines in /usr/games, which is not on every user's PATH. */
export function findProgram(name: string): string {
  const folders = name === basename(name) ? [...(process.env.PATH ?? '').split(delimiter), '/usr/games'] : [];
  const found = [name, ...folders.map((folder) => join(folder, name))].map(programAt).find(Boolean);
  if (found) return resolve(found);
  throw new IgnError('ENGINE_NOT_STARTED', `${name}: no such program; give the path of an engine`);
}

export interface Launched {
  child: ChildProcess;
  /** Settles once the program has ended, or has failed to start. */
  ended: Promise<unknown>;
  /** Ends the program and whatever it has started. */
  kill(): void;
}

const isRunning = (child: ChildProcess): boolean =>
  child.pid !== undefined && child.exitCode === null && child.signalCode === null;

function exited(child: ChildProcess): Promise<void> {
  return new Promise((resolve) => child.once('exit', () => resolve()).once('error', () => resolve()));
}

/** Windows finds a process's children only while it runs. */
export function killWindowsTree(child: ChildProcess): void {
  if (!isRunning(child)) return;
  const taskkill = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
  spawnSync(taskkill, ['/pid', String(child.pid), '/t', '/f'], { stdio: 'ignore', windowsHide: true });
  child.kill();
}

/** Node's own job ends a child with us, but not the child's children, such as an engine behind a `.bat` file. */
function launchInJob(program: string, args: readonly string[], options: SpawnOptions): Launched {
  // Loaded first, the addon makes the job long before the program can start another.
  availableBackends();
  // A hidden console of its own keeps Ctrl-C from the program.
  const child = spawnAnywhere(program, args, { ...options, windowsHide: true });
  const closeJob = child.pid === undefined ? undefined : openProcessJob(child.pid);
  const kill = closeJob ?? ((): void => killWindowsTree(child));
  return { child: child.on('exit', kill), ended: exited(child), kill };
}

/** Kills a process group once our end of the guard's pipe closes, which the system sees to however we end. */
function guardGroup(group: number): ChildProcess {
  const script = 'read -r line || kill -s KILL -- "-$0"';
  const guard = spawn('/bin/sh', ['-c', script, String(group)], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  guard.on('error', () => {}).stdin?.on('error', () => {});
  return guard;
}

/** A group of its own keeps Ctrl-C from the program, and lets one signal reach whatever a wrapper script has started. */
function launchInGroup(program: string, args: readonly string[], options: SpawnOptions): Launched {
  const child = spawn(program, args, { ...options, detached: true });
  const guard = child.pid === undefined ? undefined : guardGroup(child.pid);
  const killGroup = (): void => {
    try {
      process.kill(-child.pid!, 'SIGKILL');
    } catch {
      // Nothing is left of it.
    }
  };
  child.on('exit', () => {
    killGroup();
    guard?.stdin?.end('\n');
  });
  // After the exit its number may belong to another process.
  const kill = (): void => void (isRunning(child) && killGroup());
  return { child, ended: Promise.all([exited(child), guard && exited(guard)]), kill };
}

/** Starts a program whose children end with it, and which ends with us, even if we are killed. */
export const launch = isWindows ? launchInJob : launchInGroup;
