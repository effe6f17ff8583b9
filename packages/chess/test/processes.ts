import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

/** The processes that a scripted engine noted in its log. */
export function loggedProcesses(log: string): number[] {
  return existsSync(log) ? [...readFileSync(log, 'utf8').matchAll(/^pid (\d+)$/gm)].map(([, pid]) => Number(pid)) : [];
}

/** A killed orphan stays a zombie until init collects it, which in a container may be never. */
export function isRunning(pid: number): boolean {
  if (process.platform === 'win32') {
    try {
      return process.kill(pid, 0);
    } catch {
      return false;
    }
  }
  if (!existsSync('/proc'))
    return /^\s*[^Z\s]/.test(spawnSync('ps', ['-o', 'stat=', '-p', `${pid}`]).stdout.toString());
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
