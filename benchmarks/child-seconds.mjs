import { readFileSync } from 'node:fs';

/** The CPU time of the child processes that have ended, with their own children. Linux only. */
export function childSeconds() {
  const [user, system] = readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ').slice(13, 15);
  return (Number(user) + Number(system)) / 100;
}
