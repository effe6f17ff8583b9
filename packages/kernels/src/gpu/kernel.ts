// The NNUE kernel on a card. Its tensors stay there: for a step only the samples go up, and the chunks' losses come down.
import { setImmediate, setTimeout } from 'node:timers/promises';
import { IgnError } from '@ign-train/base';
import { NNUE_SAMPLE_WORDS, type NnueKernel, type NnueLoss, type NnueStep } from '../nnue/interface.js';
import type { NnuePlan } from '../nnue/plan.js';
import { DriverError, type Card, type GpuApi, type Handle, type Launch, type Session } from './hosts/host.js';
import { timeVariants } from './race.js';
import { explainShortage, fits, type Room } from './room.js';
import { bytesOf, type Tensor } from './source/memory.js';
import type { Net } from './source/net.js';
import { packBatch } from './source/settings.js';
import type { Stage } from './source/stage.js';
import { stepSource, type StepSource } from './source/step.js';

export interface NamedCard extends Card {
  api: GpuApi;
  device: string;
}

/** A number takes that variant of each stage, counting round those that have fewer. */
export type VariantChoice = 'race' | number;

export interface StageTimes {
  stage: string;
  /** By variant. */
  seconds: Record<string, number>;
}

interface BoundStage {
  name: string;
  phase: Stage['phase'];
  labels: string[];
  variants: Launch[];
  chosen: Launch;
}

/** The pinned memory of one step in flight. */
interface Slot {
  batch: ArrayBuffer;
  losses: Float64Array;
}

/** A card that has hung says nothing. The slowest step that we know takes a minute, on OpenCL for the CPU. */
const PATIENCE_MILLISECONDS = 15 * 60_000;

/** Waiting on this thread needs no second context. Windows's timers take 15 ms, which would leave the card idle. */
const pause = (): Promise<void> => (process.platform === 'win32' ? setImmediate() : setTimeout(1));

export class GpuKernel implements NnueKernel {
  /** Enough to cover a timer's millisecond and a pause of the garbage collector. Any number of `run`s may be unsettled. */
  readonly stepsInFlight = 8;
  /** Once the variants have raced. */
  raceTimes?: StageTimes[];
  readonly net: Net;
  private readonly session: Session;
  private readonly buffers = new Map<string, Handle>();
  private readonly stages: BoundStage[];
  private readonly idleSlots: Slot[] = [];
  private lastRun: Promise<unknown> = Promise.resolve();
  private failure?: Error;
  private isClosed = false;

  constructor(
    readonly card: NamedCard,
    plan: NnuePlan,
    capacity: number,
    private readonly variants: VariantChoice,
  ) {
    const source = stepSource(plan, capacity);
    this.net = source.net;
    this.session = this.starting(() => card.open());
    try {
      this.starting(() => this.allocate());
      this.stages = this.starting(() => this.compile(source));
    } catch (error) {
      this.close();
      throw error;
    }
  }

  names(): string[] {
    return [...this.net.memory.tensors.keys()].sort();
  }

  get(name: string): Float32Array {
    const { buffer, offset, length } = this.tensor(name);
    const values = new Float32Array(length);
    this.onCard(() => this.session.read(this.buffers.get(buffer)!, 4 * offset, values));
    return values;
  }

  set(name: string, values: Float32Array): void {
    const { buffer, offset, length } = this.tensor(name);
    if (!(values instanceof Float32Array)) throw new Error(`${name} has the wrong type`);
    if (values.length !== length) throw new Error(`${name} has the wrong length`);
    this.onCard(() => this.session.write(this.buffers.get(buffer)!, 4 * offset, values));
  }

  run(samples: Uint32Array, loss: NnueLoss, step?: NnueStep): Promise<number> {
    const count = samples.length / NNUE_SAMPLE_WORDS;
    if (!Number.isInteger(count) || count < 1 || count > this.net.sizes.capacity)
      throw new Error('samples has the wrong length');
    const slot = this.idleSlots.pop() ?? this.onCard(() => this.pinSlot());
    const hasArrived = this.onCard(() => this.queue(slot, samples, loss, step));
    const running = this.lastRun.then(async () => {
      await this.waitFor(hasArrived);
      const sum = this.sumOf(slot.losses);
      this.idleSlots.push(slot);
      return sum;
    });
    this.lastRun = running.catch(() => {});
    return running;
  }

  /**
   * Times the variants on the last batch that learned, and keeps the fastest. It takes its steps back, so only the winners
   * ever touch the net, and the CPU's guard tests just those.
   */
  race(): StageTimes[] {
    const tensors = this.names().map((name) => [name, this.get(name)] as const);
    const seconds = this.onCard(() => timeVariants(this.stages.map(({ variants }) => variants)));
    for (const [name, values] of tensors) this.set(name, values);
    return this.stages.map((stage, i) => {
      stage.chosen = stage.variants[seconds[i].indexOf(Math.min(...seconds[i]))];
      return { stage: stage.name, seconds: Object.fromEntries(stage.labels.map((label, k) => [label, seconds[i][k]])) };
    });
  }

  /** For each row that the last batch touched: its number through all tables, and how many views had it. */
  touchedRows(): { row: number; views: number }[] {
    const count = new Int32Array(1);
    this.onCard(() => this.session.read(this.buffers.get('tally')!, 0, count));
    const records = new Int32Array(4 * this.net.sizes.mostTouched);
    this.onCard(() => this.session.read(this.buffers.get('touchedRows')!, 0, records));
    return Array.from({ length: count[0] }, (_, i) => ({ row: records[4 * i], views: records[4 * i + 2] }));
  }

  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.failure ??= new Error(`${this.card.device} is closed`);
    this.session.close();
  }

  private allocate(): void {
    const { session } = this;
    const { memory, plan, sizes } = this.net;
    const refuse = (room: Room): never => {
      throw new IgnError('DEVICE_FULL', `${this.title}: ${explainShortage(plan, sizes.capacity, room)}`);
    };
    if (!fits(memory, session)) refuse(session);
    let taken = 0;
    for (const [name, buffer] of memory.buffers) {
      try {
        this.buffers.set(name, session.allocate(bytesOf(buffer)));
      } catch (error) {
        // Other programs hold the rest, so all that we know to be free is what we got.
        if (error instanceof DriverError && error.isOutOfMemory)
          refuse({ freeBytes: taken, largestBufferBytes: session.largestBufferBytes });
        throw error;
      }
      taken += bytesOf(buffer);
    }
    for (const { buffer, offset, values } of memory.contents)
      session.write(this.buffers.get(buffer)!, 4 * offset, values);
  }

  private compile({ stages, programOf }: StepSource): BoundStage[] {
    const choice = this.variants;
    const wanted = stages.map(({ variants }) => (choice === 'race' ? variants : [variants[choice % variants.length]]));
    this.session.compile(programOf(wanted.flat(), this.card.isGpu));
    return stages.map(({ name, phase }, i) => {
      const variants = wanted[i].map((kernel) => {
        const buffers = kernel.buffers.map((buffer) => this.buffers.get(buffer)!);
        return this.session.bind(kernel.name, buffers, kernel.blocks);
      });
      return { name, phase, labels: wanted[i].map(({ label }) => label), variants, chosen: variants[0] };
    });
  }

  private pinSlot(): Slot {
    const pin = (name: string): ArrayBuffer => this.session.pin(bytesOf(this.net.memory.buffers.get(name)!));
    return { batch: pin('batch'), losses: new Float64Array(pin('chunkLosses')) };
  }

  private queue(slot: Slot, samples: Uint32Array, loss: NnueLoss, step?: NnueStep): () => boolean {
    this.session.send(this.buffers.get('batch')!, packBatch(this.net, slot.batch, samples, loss, step));
    if (step && this.variants === 'race') this.raceTimes ??= this.race();
    const isDue = { forward: true, learn: Boolean(step), lookahead: Boolean(step?.lookahead) };
    for (const { phase, chosen } of this.stages) if (isDue[phase]) chosen.start();
    return this.session.fetch(this.buffers.get('chunkLosses')!, slot.losses);
  }

  private async waitFor(hasArrived: () => boolean): Promise<void> {
    // Lets signals and timers in between steps.
    await setImmediate();
    for (let waited = 0; !this.onCard(hasArrived);) {
      if (waited > PATIENCE_MILLISECONDS) this.lose('a step has not ended in 15 minutes');
      const before = performance.now();
      await pause();
      // A long pause was this process's or the machine's, and says nothing of the card.
      waited += Math.min(100, performance.now() - before);
    }
  }

  /** In the plan's order: the chunks of a group, and then the groups. An empty chunk has 0. */
  private sumOf(losses: Float64Array): number {
    const chunks = this.net.sizes.group / this.net.sizes.chunk;
    let sum = 0;
    for (let first = 0; first < losses.length; first += chunks)
      sum += losses.subarray(first, first + chunks).reduce((ofGroup, loss) => ofGroup + loss, 0);
    return sum;
  }

  private tensor(name: string): Tensor {
    const tensor = this.net.memory.tensors.get(name);
    if (!tensor) throw new Error(`no tensor ${name}`);
    return tensor;
  }

  private get title(): string {
    return `${this.card.device} (${this.card.name})`;
  }

  private starting<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof DriverError)) throw error;
      if (error.isOutOfMemory) throw new IgnError('DEVICE_FULL', `${this.title} has no memory free (${error.message})`);
      throw new IgnError('NO_DEVICE', `${this.title} cannot train: ${error.message}`);
    }
  }

  /** After one failure nothing on the card can be trusted, so every later call fails too. */
  private onCard<Result>(work: () => Result): Result {
    if (this.failure) throw this.failure;
    try {
      return work();
    } catch (error) {
      if (error instanceof DriverError) this.lose(error.message);
      throw error;
    }
  }

  private lose(cause: string): never {
    throw (this.failure = new IgnError(
      'DEVICE_LOST',
      `${this.title} was lost (${cause}); a run resumes from its last checkpoint, on any device`,
      { kind: 'failure' },
    ));
  }
}
