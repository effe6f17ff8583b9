// An engine writes each `info` line on its own, and waking for them is most of what the client costs. A local socket
// can be read straight into one buffer, which takes a third less time than a child's ordinary pipe and its stream.
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { connect, createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Longer paths of sockets are cut short in silence on some systems. */
const MAX_SOCKET_PATH = 100;

export interface OutputSocket {
  /** To become the engine's standard output. */
  writer: Socket;
  reader: Socket;
}

/** Returns nothing where the system cannot do it; an ordinary pipe then serves. */
export async function openOutputSocket(onText: (text: string) => void): Promise<OutputSocket | undefined> {
  if (process.platform === 'win32') return undefined;
  const server = createServer({ pauseOnConnect: true });
  let folder: string | undefined;
  try {
    folder = await mkdtemp(join(tmpdir(), 'ign-'));
    const path = join(folder, 's');
    if (Buffer.byteLength(path) > MAX_SOCKET_PATH) return undefined;
    await once(server.listen(path), 'listening');
    const buffer = Buffer.allocUnsafe(1 << 16);
    const callback = (length: number): boolean => (onText(buffer.toString('utf8', 0, length)), true);
    const reader = connect({ path, onread: { buffer, callback } });
    const [[writer]] = await Promise.all([once(server, 'connection'), once(reader, 'connect')]);
    return { writer, reader };
  } catch {
    return undefined;
  } finally {
    server.close();
    if (folder) await rm(folder, { recursive: true, force: true });
  }
}
