// How the data falls among the parts of a net that only some positions train.
import { formatCount } from '@ign-train/base/internal';
import { KING, makePiece } from '@ign-train/chess/internal';
import type { Topic } from '@ign-train/core/internal';
import type { Architecture } from '../architecture.js';
import { positionOfSample } from '../train/samples.js';
import { sampleCount } from './probe.js';

/** A bucket is starved below this part of an even share. Kings on the far ranks are rare in any data. */
const STARVED = { king: 0.001, output: 0.05 };

interface Kind {
  name: keyof typeof STARVED;
  counts: Map<number, number>;
  cure: string;
}

function topicOf({ name, counts, cure }: Kind, basis: string, positionsSeen: number): Topic[] {
  if (counts.size < 2) return [];
  const total = [...counts.values()].reduce((sum, count) => sum + count);
  const buckets = [...counts].sort(([a], [b]) => a - b);
  const least = (STARVED[name] * total) / counts.size;
  const starved = buckets.filter(([, count]) => count < least).map(([bucket]) => bucket);
  // In a small sample an empty bucket may be chance.
  const isSure = least >= (name === 'king' ? 1 : 5);
  const list = `${starved.slice(0, 12).join(', ')}${starved.length > 12 ? ` and ${starved.length - 12} more` : ''}`;
  const bars = buckets.map(([bucket, count]): [string, number] => [
    String(bucket),
    Math.round((positionsSeen * count) / total),
  ]);
  const title = `${name === 'king' ? 'King' : 'Output'} bucket`;
  const [rarest, fewest] = bars.toSorted((a, b) => a[1] - b[1])[0];
  return [
    {
      title: `${title}s`,
      note: `Estimated from ${basis}. The rarest, bucket ${rarest}, saw ${fewest ? `about ${formatCount(fewest)}` : 'none of them'}.`,
      exhibits: [{ kind: 'bars', x: title, y: 'Positions seen', bars }],
      findings:
        isSure && starved.length
          ? [`${title}${starved.length > 1 ? 's' : ''} ${list} saw almost no data. ${cure}.`]
          : [],
    },
  ];
}

export function bucketTopics(
  { features, outputBucketOfCount }: Architecture,
  samples: Uint32Array,
  source: string,
  positionsSeen: number,
): Topic[] {
  const none = (buckets: Int32Array): Map<number, number> => new Map([...buckets].map((bucket) => [bucket, 0]));
  // Two bare kings are no position to train on.
  const kings = none(features.kingBuckets);
  const outputs = none(outputBucketOfCount.subarray(3));
  const add = (counts: Map<number, number>, bucket: number): unknown =>
    counts.set(bucket, (counts.get(bucket) ?? 0) + 1);
  for (let number = 0; number < sampleCount(samples); number++) {
    const { squares, pieces } = positionOfSample(samples, number);
    for (const colour of [0, 1])
      add(kings, features.kingBuckets[64 * colour + squares.indexOf(makePiece(colour, KING))]);
    add(outputs, outputBucketOfCount[Math.min(pieces, 32)]);
  }
  const kinds: Kind[] = [
    { name: 'king', counts: kings, cure: 'Merge them with their neighbours in the kingBuckets of --arch, or add data' },
    {
      name: 'output',
      counts: outputs,
      cure: 'Give --arch fewer outputBuckets, or favour those piece counts with --piece-weights',
    },
  ];
  return kinds.flatMap((kind) =>
    topicOf(kind, `${formatCount(sampleCount(samples))} ${source} positions`, positionsSeen),
  );
}
