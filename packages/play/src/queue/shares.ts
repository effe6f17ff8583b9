import { type Artifact, type DataSetClaims } from '@ign-train/provenance';
import { hasManifest } from '@ign-train/provenance/internal';
import type { Helper } from '../generate/journal.js';

type Share = NonNullable<DataSetClaims['workers']>[number];

/** How many games, or batches of rescored rows, each worker has given to a data set. */
export class Shares {
  /** By the id of the worker's statement. */
  readonly #shares = new Map<string, Share>();

  /** Those so far are taken from the signed statement. */
  constructor(earlier?: Artifact) {
    if (!earlier || !hasManifest(earlier) || earlier.head.kind !== 'data-set') return;
    for (const { statement, games } of earlier.head.predicate.workers ?? []) {
      const head = earlier.statements.get(statement)!;
      this.#shares.set(head.id, { worker: { ...earlier, head, name: head.name, sha256: head.sha256 }, games });
    }
  }

  count(by?: Helper): void {
    if (!by) return;
    const { worker } = by;
    this.#shares.set(worker.head.id, { worker, games: 1 + (this.#shares.get(worker.head.id)?.games ?? 0) });
  }

  list(): Share[] {
    return [...this.#shares.values()];
  }
}
