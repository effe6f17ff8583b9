import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { Redis } from 'ioredis';
import { scratch, systemProgram } from 'test-support';
import type { TestContext } from 'vitest';

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export async function kill(child: ChildProcess): Promise<void> {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill('SIGKILL');
  await once(child, 'exit');
}

/** A Redis on loopback that keeps nothing on disk and ends with the test. `flags` are given its port. */
export async function redisServer(context: TestContext, flags: (port: string) => string[] = () => []) {
  const program = systemProgram(context, 'redis-server');
  const port = String(await freePort());
  let child: ChildProcess;
  async function start(): Promise<void> {
    child = spawn(program, ['--bind', '127.0.0.1', '--port', port, '--save', '', ...flags(port)], { cwd: scratch() });
    let log = '';
    await new Promise<void>((resolve, reject) => {
      child.stdout!.on('data', (text) => /ready to accept/i.test((log += text)) && resolve());
      child.on('exit', () => reject(new Error(log)));
    });
  }
  context.onTestFinished(() => kill(child));
  await start();
  const url = `redis://127.0.0.1:${port}`;
  const client = new Redis(url, { lazyConnect: true, maxRetriesPerRequest: null }).on('error', () => {});
  context.onTestFinished(() => client.disconnect());
  return { port, url, client, kill: () => kill(child), restart: () => kill(child).then(start) };
}
