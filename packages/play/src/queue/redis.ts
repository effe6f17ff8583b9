// The connection to Redis. No message from here holds the password.
import { isIP } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { IgnError } from '@ign-train/base';
import { type TaskOptions } from '@ign-train/base/internal';
import type { Redis } from 'ioredis';

const RECONNECT_MS = 500;
const CONNECT_MS = 20_000;
const FAREWELL_MS = 5000;

export interface Address {
  host: string;
  port: number;
  db: number;
  username?: string;
  password?: string;
  tls?: { servername?: string };
}

function decodeAddress(text: string): Address | undefined {
  const { protocol, hostname, port, pathname, username, password, search, hash } = new URL(text);
  if (!/^rediss?:$/.test(protocol) || !hostname || !/^(\/\d{0,5})?$/.test(pathname) || search || hash) return undefined;
  const host = hostname.replace(/^\[|\]$/g, '');
  return {
    host,
    port: Number(port || 6379),
    db: Number(pathname.slice(1)),
    username: decodeURIComponent(username) || undefined,
    password: decodeURIComponent(password) || process.env.IGN_TRAIN_QUEUE_PASSWORD || undefined,
    tls: protocol === 'rediss:' ? { servername: isIP(host) ? undefined : host } : undefined,
  };
}

export function parseAddress(url: string): Address {
  try {
    const address = decodeAddress(url);
    if (address) return address;
  } catch {
    // The parser's own error would quote the URL.
  }
  throw new IgnError(
    'BAD_QUEUE',
    'the queue must be redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE], or rediss://... for TLS; percent-encode any punctuation in the password',
  );
}

/** Waits for `promise`, or fails as soon as `signal` aborts. */
function unlessAborted<T>(promise: Promise<T>, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal!.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    void promise.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}

/** Whether Redis itself answered with an error, and not with one that passes as it starts or is busy. */
export const isRefusal = ({ name, message }: Error): boolean =>
  name === 'ReplyError' && !/^(LOADING|BUSY|TRYAGAIN|MASTERDOWN|NOSCRIPT|UNBLOCKED)\b/.test(message);

/** Once it has connected, it reconnects for ever, and commands wait meanwhile, unless Redis then refuses it. */
export class Connection {
  private readonly refused = new AbortController();

  private constructor(
    readonly redis: Redis,
    private readonly address: Address,
    private readonly signal?: AbortSignal,
  ) {}

  static async open(address: Address, { signal, onWarning }: TaskOptions): Promise<Connection> {
    const { Redis } = await import('ioredis');
    const patience = { maxRetriesPerRequest: null, retryStrategy: () => RECONNECT_MS, keepAlive: 10_000 };
    const redis = new Redis({ ...address, ...patience, lazyConnect: true });
    const connection = new Connection(redis, address, signal);
    const refusal = new Promise<never>((_, reject) => {
      redis.on('error', reject);
      setTimeout(
        () => reject(new Error('no answer; check the port, and whether it needs rediss://')),
        CONNECT_MS,
      ).unref();
    });
    try {
      await connection.ask(Promise.race([refusal, redis.connect().then(() => redis.select(address.db))]));
    } catch (error) {
      redis.disconnect();
      throw error;
    }
    let isUp = true;
    redis.on('error', (error) => isRefusal(error) && connection.refused.abort(error));
    redis.on('ready', () => (isUp = true));
    redis.on('reconnecting', () => {
      if (isUp) onWarning?.(`${connection.name}: the connection is lost; waiting for Redis to come back`);
      isUp = false;
    });
    return connection;
  }

  get name(): string {
    const { host, port, db, tls } = this.address;
    return `redis${tls ? 's' : ''}://${isIP(host) === 6 ? `[${host}]` : host}:${port}${db ? `/${db}` : ''}`;
  }

  /** Waits for the answer to a command, unless the task is aborted first. */
  async ask<T>(command: Promise<T>): Promise<T> {
    try {
      return await unlessAborted(unlessAborted(command, this.refused.signal), this.signal);
    } catch (error) {
      this.signal?.throwIfAborted();
      throw this.explain(error);
    }
  }

  explain(error: unknown): IgnError {
    const { password } = this.address;
    const { message, code = 'the connection failed' } = error as NodeJS.ErrnoException;
    if (/WRONGPASS|NOAUTH/.test(message)) {
      const advice = 'give it in the URL or in IGN_TRAIN_QUEUE_PASSWORD';
      return new IgnError(
        'QUEUE_PASSWORD',
        `${this.name}: the password is ${password ? 'wrong' : 'missing'}; ${advice}`,
      );
    }
    if (/\bOOM\b/.test(message)) {
      const advice = 'raise its maxmemory or free some, and run the same command again';
      return new IgnError('QUEUE_FAILED', `${this.name}: Redis is out of memory; ${advice}`, { kind: 'failure' });
    }
    const cause = (password ? message.replaceAll(password, '***') : message) || code;
    return new IgnError('QUEUE_FAILED', `${this.name}: ${cause}`, { kind: 'failure' });
  }

  async pause(milliseconds: number): Promise<void> {
    await sleep(milliseconds, undefined, { signal: this.signal }).catch(() => this.signal!.throwIfAborted());
  }

  /** Tidies up if Redis is there and quick about it. Whatever is left undone lapses or is put right by the next run. */
  async tidy(work: () => Promise<unknown>): Promise<void> {
    if (this.redis.status === 'ready') await unlessAborted(work(), AbortSignal.timeout(FAREWELL_MS)).catch(() => {});
  }
}
