import { addon } from './backend.js';

interface Exports {
  gatherSamples?: typeof gatherSamples;
  preferLargePages?(words: Uint32Array): void;
}

/** For a new array that will be read at random. Gives it back. */
export function onLargePages(words: Uint32Array): Uint32Array {
  addon<Exports>().preferLargePages?.(words);
  return words;
}

/** Copies the samples that `order` names, each of `words` words, to the start of `batch`. */
export function gatherSamples(samples: Uint32Array, order: Uint32Array, words: number, batch: Uint32Array): void {
  (addon<Exports>().gatherSamples ?? referenceGather)(samples, order, words, batch);
}

export function referenceGather(samples: Uint32Array, order: Uint32Array, words: number, batch: Uint32Array): void {
  order.forEach((number, i) => batch.set(samples.subarray(number * words, (number + 1) * words), i * words));
}
