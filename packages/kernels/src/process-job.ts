import { addon } from './backend.js';

/**
 * Puts a Windows process in a job, which whatever it starts joins too. The function returned ends them all, as does
 * the end of this process. Returns nothing on other systems, without the addon, or if Windows refuses.
 */
export function openProcessJob(pid: number): (() => void) | undefined {
  return addon<{ openProcessJob?(pid: number): (() => void) | undefined }>().openProcessJob?.(pid);
}
