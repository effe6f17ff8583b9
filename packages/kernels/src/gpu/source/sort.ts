// Sorts the batch by output bucket, and keeps its order within each, as the float sums need.
import { BLOCK_THREADS } from '../hosts/host.js';
import type { Net } from './net.js';
import { firstSampleWord, setting } from './settings.js';
import { ceilDivide, stage, type Stage } from './stage.js';

export function sortStages(net: Net): Stage[] {
  const { memory, sizes, plan } = net;
  const blocks = ceilDivide(sizes.capacity, BLOCK_THREADS);
  memory.array('batch', 'int', firstSampleWord(net) + sizes.capacity * sizes.sampleWords);
  // For each position, its bucket and how many before it in its block have the same.
  memory.array('bucketRanks', 'int2', blocks * BLOCK_THREADS);
  memory.array('blockCounts', 'int', blocks * sizes.outputBuckets);
  memory.array('placedSamples', 'int4', 2 * sizes.places);
  memory.array('placedPositions', 'int', sizes.places);
  memory.array('chunkSizes', 'int', sizes.chunks);
  memory.array('chunkBuckets', 'int', sizes.chunks);
  memory.array('firstGroups', 'int', sizes.outputBuckets + 1);
  const sample = `(batch + ${firstSampleWord(net)} + SAMPLE_WORDS * id)`;

  const countBuckets = `
    LOCAL int buckets[THREADS];
    int bucket = -1;
    if (id < ${setting.count})
      bucket = ${memory.constant(plan.outputBucketOfCount)}[min(countBits(*(GLOBAL Bitboard*)${sample}), MAX_PIECES)];
    buckets[thread] = bucket;
    BARRIER;
    int rank = 0, total = 0;
    for (int other = 0; other < THREADS; other++) {
      rank += other < thread && buckets[other] == bucket;
      total += buckets[other] == thread;
    }
    bucketRanks[id] = make_int2(bucket, rank);
    if (thread < OUTPUT_BUCKETS) blockCounts[block * OUTPUT_BUCKETS + thread] = total;`;

  // A thread moves position number `id`, and describes chunk number `id`. There are never more chunks than threads.
  const placePositions = `
    LOCAL int totals[OUTPUT_BUCKETS], inEarlierBlocks[OUTPUT_BUCKETS];
    if (thread < OUTPUT_BUCKETS) {
      int total = 0, earlier = 0;
      UNROLL_BY(8) for (int other = 0; other < ${blocks}; other++) {
        const int count = blockCounts[other * OUTPUT_BUCKETS + thread];
        total += count;
        earlier += other < block ? count : 0;
      }
      totals[thread] = total;
      inEarlierBlocks[thread] = earlier;
    }
    BARRIER;
    const int2 ranked = bucketRanks[id];
    int group = 0, place = -1, chunkSize = 0, chunkBucket = 0;
    for (int bucket = 0; bucket < OUTPUT_BUCKETS; bucket++) {
      if (bucket == ranked.x) place = group * GROUP + inEarlierBlocks[bucket] + ranked.y;
      const int beforeChunk = id * CHUNK - group * GROUP;
      if (beforeChunk >= 0 && beforeChunk < totals[bucket]) {
        chunkSize = min(CHUNK, totals[bucket] - beforeChunk);
        chunkBucket = bucket;
      }
      group += (totals[bucket] + GROUP - 1) / GROUP;
      if (id == bucket) firstGroups[bucket + 1] = group;
    }
    if (place >= 0) {
      placedPositions[place] = id;
      placedSamples[2 * place] = ((GLOBAL int4*)${sample})[0];
      placedSamples[2 * place + 1] = ((GLOBAL int4*)${sample})[1];
    }
    if (id < CHUNKS) {
      chunkSizes[id] = chunkSize;
      chunkBuckets[id] = chunkBucket;
    }`;

  return [
    stage('countBuckets', 'forward', { blocks, body: countBuckets }),
    stage('placePositions', 'forward', { blocks, body: placePositions }),
  ];
}
