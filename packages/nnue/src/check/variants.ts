// The descriptions that lie one usual mistake away from an author's.
import type { Architecture } from '../architecture.js';
import type {
  AxisName,
  FileDescription,
  NetDescription,
  PieceInputs,
  SectionDescription,
} from '../description/types.js';

export interface Variant {
  /** What was wrong, and the change that mends it. */
  mistake: string;
  description: NetDescription;
}

const flow = (value: unknown): string => JSON.stringify(value).replace(/"/g, '').replace(/[,:]/g, '$& ');

function permutations<T>(items: readonly T[]): T[][] {
  if (items.length < 2) return [[...items]];
  return items.flatMap((item, at) => permutations(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));
}

function* inputVariants(description: NetDescription): Generator<Variant> {
  const { inputs } = description;
  const { mirror = 'none', firstSquare, blackView, planes, kingBuckets = [], masks } = inputs.pieces;
  if (masks) return;
  function variant(what: string, change: PieceInputs): Variant {
    const changes = Object.entries(change).map(([key, value]) => `${key}: ${flow(value)}`);
    const pieces = { ...inputs.pieces, ...change };
    return {
      mistake: `${what}: in inputs.pieces, give ${changes.join(' and ')}`,
      description: { ...description, inputs: { ...inputs, pieces } },
    };
  }
  const buckets = kingBuckets.flat();
  const ranks = Array.from({ length: buckets.length && 8 }, (_, rank) =>
    buckets.slice((rank * buckets.length) / 8, ((rank + 1) * buckets.length) / 8),
  );
  const turned = ranks.map((rank) => rank.toReversed());
  for (const other of (['a-d', 'e-h', 'none'] as const).filter((one) => one !== mirror)) {
    yield variant('the mirror', { mirror: other });
    if (buckets.length === 32) yield variant('the mirror', { mirror: other, kingBuckets: turned });
  }
  const otherFirst = firstSquare === 'a8' ? 'a1' : 'a8';
  yield variant('the numbering of the squares', { firstSquare: otherFirst });
  if (ranks.length) {
    yield variant('the numbering of the squares', { firstSquare: otherFirst, kingBuckets: ranks.toReversed() });
    yield variant('the king buckets, whose ranks run the other way', { kingBuckets: ranks.toReversed() });
    yield variant('the king buckets, whose files run the other way', { kingBuckets: turned });
  }
  yield variant("Black's view", { blackView: blackView === 'rotated' ? 'flipped' : 'rotated' });
  yield variant('the order of the planes', { planes: planes === 'by-type' ? 'by-side' : 'by-type' });
  if (!inputs.threats) return;
  const mutual = inputs.threats.mutual === 'once' ? 'both' : 'once';
  const threats = { ...inputs.threats, mutual } as const;
  yield {
    mistake: `the threats: give mutual: ${mutual}`,
    description: { ...description, inputs: { ...inputs, threats } },
  };
}

function* layerVariants(description: NetDescription, { outputBuckets }: Architecture): Generator<Variant> {
  const rules: Record<string, (pieces: number) => number> = {
    '(pieces - 2) / 4': (pieces) => (pieces - 2) >> 2,
    '(pieces - 1) / 4': (pieces) => (pieces - 1) >> 2,
    '(63 - pieces) * (32 - pieces) / 225': (pieces) => Math.floor(((63 - pieces) * (32 - pieces)) / 225),
  };
  for (const [rule, bucketOf] of outputBuckets === 8 ? Object.entries(rules) : []) {
    const outputBuckets = Array.from({ length: 33 }, (_, pieces) => Math.max(0, Math.min(7, bucketOf(pieces))));
    yield {
      mistake: `the output buckets, which are ${rule}: give outputBuckets: ${flow(outputBuckets)}`,
      description: { ...description, outputBuckets },
    };
  }
  const { accumulator, layers } = description;
  for (const shift of accumulator.shift ? [accumulator.shift - 1, accumulator.shift + 1] : []) {
    yield {
      mistake: `the accumulator's shift: give shift: ${shift}`,
      description: { ...description, accumulator: { ...accumulator, shift } },
    };
  }
  for (const [at, layer] of layers.entries()) {
    if (layer.activation !== 'crelu' && layer.activation !== 'screlu') continue;
    const activation = layer.activation === 'crelu' ? 'screlu' : 'crelu';
    const changed = layers.with(at, { ...layer, activation });
    yield {
      mistake: `the activation of l${at + 1}: give activation: ${activation}`,
      description: { ...description, layers: changed },
    };
  }
}

type Layout = Pick<SectionDescription, 'order' | 'interleave'>;

function withLayouts(file: FileDescription, layouts: Map<string, Layout>): FileDescription {
  return file.map((given) => {
    const section = typeof given === 'string' ? { tensor: given } : given;
    const holder = (['leb128', 'zstd'] as const).find((kind) => section[kind]);
    if (holder) return { ...section, [holder]: withLayouts(section[holder]!, layouts) };
    const layout = layouts.get(section.tensor ?? '');
    return layout ? { ...section, interleave: undefined, ...layout } : given;
  });
}

/** Each layer's weights in another order, and then all of them, as a trainer writes them alike. */
function* orderVariants(description: NetDescription, { layers, tensors }: Architecture): Generator<Variant> {
  const names = layers.map((_, at) => `l${at + 1}w`);
  for (const changed of [names, ...names.map((name) => [name]), names.slice(1)].filter(({ length }) => length)) {
    for (const order of permutations<AxisName>(['bucket', 'output', 'input'])) {
      for (const interleave of changed[0] === 'l1w' && order.join() === 'bucket,input,output'
        ? [undefined, 4]
        : [undefined]) {
        const layoutOf = (name: string): Layout => ({
          order: order.filter((axis) => tensors[name].axes.some((one) => one.name === axis && one.size > 1)),
          ...(interleave && name === 'l1w' && { interleave }),
        });
        const layouts = new Map(changed.map((name) => [name, layoutOf(name)]));
        const sections = [...layouts].map(([tensor, layout]) => flow({ tensor, ...layout }));
        const file = withLayouts(description.file, layouts);
        yield {
          mistake: `the order of axes: in file, give ${sections.join(' and ')}`,
          description: { ...description, file },
        };
      }
    }
  }
}

/** Some may not fit together, and some are the description itself. */
export function* variantsOf(architecture: Architecture): Generator<Variant> {
  const { description } = architecture;
  yield* inputVariants(description);
  yield* layerVariants(description, architecture);
  yield* orderVariants(description, architecture);
}
