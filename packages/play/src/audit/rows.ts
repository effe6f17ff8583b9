// Training reads rows, not games. These checks tie the rows to the records or to the parent, and need no engine.
import { toIgnError, type TaskOptions } from '@ign-train/base/internal';
import type { DataSet } from '@ign-train/core';
import type { Block } from '@ign-train/core/internal';
import type { Game, RowMaker } from '../game.js';
import { RepeatTable } from '../generate/repeat-table.js';
import type { GameRecord } from '../record.js';
import { batchesOf } from '../rescoring/batches.js';
import type { SelfPlaySettings } from '../rules.js';
import { matchRows, type Difference } from './compare.js';
import type { StoredGame } from './stored.js';

/** What rescoring may write, in any game. A replay compares these too. */
const LABELS = ['move', 'score', 'flags', 'exact'];

/** Stands in for the table of repeats, to learn the key of each position that reaches it. */
class KeyListener extends RepeatTable {
  keys: number[] = [];

  constructor() {
    super(0);
  }

  override add({ keyLo, keyHi }: { keyLo: number; keyHi: number }): boolean {
    this.keys.push((keyHi >>> 11) * 2 ** 32 + (keyLo >>> 0));
    return true;
  }
}

interface Absence extends Difference {
  /** The position must stand before this row of the data set. */
  before: number;
}

/** A game's rows must be all that its record gives. Only a repeat may be absent, and the end of the last game. */
export class RowCheck {
  readonly #listener?: KeyListener;
  readonly #rowMaker: RowMaker;
  /** By key: positions that were left out, and have yet to be found earlier in the data set. */
  readonly #absent = new Map<number, Absence>();

  constructor(
    { records }: Game,
    settings: SelfPlaySettings,
    private readonly dataSet: DataSet,
  ) {
    if (settings.repeatTable) this.#listener = new KeyListener();
    this.#rowMaker = records.rowMaker(settings, records.noSkips(), this.#listener);
  }

  /** Repeats included; or what is impossible about the record. */
  rowsOf(record: GameRecord): Block | string {
    this.#listener?.keys.splice(0);
    try {
      return this.#rowMaker.rowsOf(record);
    } catch (error) {
      return toIgnError(error).message;
    }
  }

  differenceIn({ game, parts, firstRow }: StoredGame, record: GameRecord): string | undefined {
    const expected = this.rowsOf(record);
    if (typeof expected === 'string') return expected;
    const keys = this.#listener?.keys.splice(0) ?? [];
    const kept = matchRows(parts, expected);
    if (typeof kept === 'string') return kept;
    const isLast = game === this.dataSet.index.games - 1;
    const end = isLast && kept.length > 0 ? kept.at(-1)! : expected.rows;
    for (let row = 0; row < end; row++) {
      if (kept.includes(row)) continue;
      const message = `its position at ply ${expected.columns.ply[row]} was left out, and is no repeat`;
      if (!this.#listener) return message;
      const isKnown = keys.indexOf(keys[row]) < row || this.#absent.has(keys[row]);
      if (!isKnown) this.#absent.set(keys[row], { game, message, before: firstRow });
    }
    return undefined;
  }

  /** Call it after the last game. */
  async unexplainedAbsences({ signal, onProgress }: TaskOptions): Promise<Difference[]> {
    const total = [...this.#absent.values()].reduce((most, { before }) => Math.max(most, before), 0);
    for (const [number, { firstRow }] of this.dataSet.blocks.entries()) {
      if (this.#absent.size === 0 || firstRow >= total) break;
      signal?.throwIfAborted();
      onProgress?.({ task: 'finding repeats', done: firstRow, total });
      this.#rowMaker.remember!(await this.dataSet.readBlock(number, signal));
      for (const [row, key] of this.#listener!.keys.splice(0).entries())
        if (firstRow + row < (this.#absent.get(key)?.before ?? 0)) this.#absent.delete(key);
    }
    return [...this.#absent.values()].map(({ game, message }) => ({ game, message }));
  }
}

/** Apart from its labels, every row of a rescored data set is the one that it was made from. */
export async function differenceFromParent(
  dataSet: DataSet,
  unlabelled: AsyncIterator<Block>,
  { signal, onProgress }: TaskOptions,
): Promise<string | undefined> {
  const { columns: layout, positions } = dataSet.index;
  const copied = Object.keys(layout).filter((name) => !LABELS.includes(name));
  let done = 0;
  for await (const { rows, columns } of batchesOf(dataSet, layout, 0)) {
    signal?.throwIfAborted();
    const original: Block | undefined = (await unlabelled.next()).value;
    if (original?.rows !== rows) break;
    for (const name of copied) {
      const at = columns[name].findIndex((value, i) => value !== original.columns[name][i]);
      if (at >= 0)
        return `row ${done + Math.floor(at / (layout[name].width ?? 1))} has another ${name} than in the parent`;
    }
    done += rows;
    onProgress?.({ task: 'comparing', done, total: positions });
  }
  return done === positions && (await unlabelled.next()).done
    ? undefined
    : 'it has another number of positions than its parent gives';
}
