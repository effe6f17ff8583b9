import { IgnError } from '@ign-train/base';
import { type TaskOptions, sha256 } from '@ign-train/base/internal';
import { ranAsStated, readWorkerStatement, type WorkerManifest } from '@ign-train/provenance/internal';
import { verifyGames } from '@ign-train/provenance';
import type { Receipt } from './ledger.js';
import { parseLoosely, runId, runOf, type DeliveryHead, type Order } from './protocol.js';

const MAX_DELIVERY_BYTES = 4 << 20;
const MAX_WARNINGS = 1000;

export interface Delivery<Unit> {
  receipt: Receipt;
  records: Unit[];
}

/** Verifies what workers send. Whatever fails is dropped with a warning, and its range is played again. */
export class Inbox<Unit> {
  readonly #id: string;
  /** Verified statements, by their text. */
  readonly #workers = new Map<string, WorkerManifest>();
  readonly #warned = new Set<string>();

  /** A key that signs impossible games is taken out of `trusted`. */
  constructor(
    private readonly order: Order<Unit>,
    private readonly trusted: Set<string>,
    private readonly options: Pick<TaskOptions, 'onWarning'>,
  ) {
    this.#id = runId(runOf(order));
  }

  /** A range that came twice, or that belongs to an earlier run, is passed over in silence. */
  async open(text: string, isWanted: (first: number) => boolean): Promise<Delivery<Unit> | undefined> {
    if (text.length > MAX_DELIVERY_BYTES) return this.#warn('dropped a delivery of over 4 MiB');
    const headEnd = text.indexOf('\n') + 1;
    const { run, first, statement, signature } = parseLoosely<DeliveryHead>(text.slice(0, headEnd));
    if (typeof first !== 'number' || typeof statement !== 'string' || typeof signature !== 'string') {
      return this.#warn('dropped a malformed delivery');
    }
    if (run !== this.#id || !isWanted(first)) return undefined;
    const worker = this.#workers.get(statement) ?? (await this.#meet(statement));
    if (!worker || !this.trusted.has(worker.signer)) return undefined;

    const body = text.slice(headEnd);
    const games = { first, end: Math.min(first + this.order.size, this.order.end), sha256: sha256(body) };
    if (!verifyGames(worker, games, signature))
      return this.#warn(`dropped games that worker ${worker.name} did not sign`);
    const lines = body.split('\n');
    try {
      const records = [];
      for (let at = 0; at < games.end - first; at++) records.push(await this.order.receive(lines[at], first + at));
      return { receipt: { ...games, signature, worker, statement }, records };
    } catch (error) {
      if (!(error instanceof IgnError && error.code === 'BAD_RECORD')) throw error;
      return this.#dismiss(worker, `its ${error.message}`);
    }
  }

  async #meet(statement: string): Promise<WorkerManifest | undefined> {
    const worker = await readWorkerStatement(statement).catch(() => undefined);
    if (worker?.sha256 !== this.#id)
      return this.#warn('dropped games that came without a signed statement of this run');
    const { predicate } = worker.head;
    if (!this.trusted.has(worker.signer)) {
      return this.#warn(`dropped games from the key ${worker.signer.slice(0, 16)}, which is not trusted`);
    }
    if (!ranAsStated(predicate, this.order.run.identity)) return this.#dismiss(worker, 'it ran another engine or net');
    if (predicate.hardware !== 'own' && predicate.hardware !== 'rented') {
      this.#warn(`worker ${worker.name} does not claim own or rented hardware, which rule 4 asks for`);
    }
    this.#workers.set(statement, worker);
    return worker;
  }

  #dismiss(worker: WorkerManifest, cause: string): undefined {
    const message = `worker ${worker.name} is no longer accepted: ${cause}`;
    this.trusted.delete(worker.signer);
    if (this.trusted.size > 0) return this.#warn(message);
    throw new IgnError('NO_WORKERS', `${message}; no trusted worker is left`, { kind: 'failure' });
  }

  #warn(message: string): undefined {
    if (this.#warned.has(message) || this.#warned.size === MAX_WARNINGS) return;
    this.#warned.add(message);
    this.options.onWarning?.(message);
  }
}
