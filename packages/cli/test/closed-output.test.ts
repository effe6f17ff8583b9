import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { netInfo } from 'ign-train';
import { posixOnly, repository, scratch, startCli } from 'test-support';
import { expect, test } from 'vitest';

function startUnheard(args) {
  const child = startCli(args);
  child.stdout.destroy();
  child.stderr.destroy();
  return { child, ended: once(child, 'exit') };
}

test('a rejection that is printed into a closed pipe exits 1', async () => {
  const unsigned = join(import.meta.dirname, 'fixtures/checkpoint.v1.ckpt');
  expect(await startUnheard(['check', unsigned]).ended).toEqual([1, null]);
});

test('training outlives its pipes, and saves itself when its terminal hangs up twice', async (context) => {
  posixOnly(context);
  const out = scratch();
  const data = join(repository, 'examples/data/validation.binpack');
  // --drops is warned of, so there is something to write.
  const flags = '--arch chess768_32x2-1 --positions 100b --batch 1024 --threads 1 --checkpoint-every 50k --drops 1';
  const { child, ended } = startUnheard(['train', '--data', data, '--out', out, ...flags.split(' ')]);
  const checkpoint = join(out, 'checkpoint.ckpt');
  while (!existsSync(checkpoint) && child.exitCode === null) await setTimeout(20);
  const locks = () => readdirSync(out).filter((name) => name.startsWith('.lock'));
  expect([child.exitCode, locks().length]).toEqual([null, 1]);
  const hangingUp = setInterval(() => child.kill('SIGHUP'), 1);
  const [status, signal] = await ended.finally(() => clearInterval(hangingUp));
  // A hang-up that comes after the work has stopped may end the process itself.
  expect(status ?? signal).toBeOneOf([3, 'SIGHUP']);
  // Only a run that wound itself up gives its folder back.
  expect(locks()).toEqual([]);
  expect((await netInfo(checkpoint)).positionsSeen).toBeGreaterThanOrEqual(50_000);
});
