import { readdirSync, readFileSync } from 'node:fs';

/** The bytes that a process and all below it hold, by Linux's accounts. It is 0 on other systems, and for one that has ended. */
export function memoryOfTree(pid: number | string): number {
  try {
    const status = readFileSync(`/proc/${pid}/status`, 'latin1');
    const kilobytes = [...status.matchAll(/^(?:RssAnon|RssShmem|VmSwap):\s*(\d+)/gm)].map(([, size]) => Number(size));
    const own = 1024 * kilobytes.reduce((sum, size) => sum + size, 0);
    return own + childrenOf(pid).reduce((sum, child) => sum + memoryOfTree(child), 0);
  } catch {
    return 0;
  }
}

function childrenOf(pid: number | string): string[] {
  try {
    return readdirSync(`/proc/${pid}/task`).flatMap(
      (thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'latin1').match(/\d+/g) ?? [],
    );
  } catch {
    return [];
  }
}
