// This file lies beside the entry points, so that the path holds both from src and from dist.
export const reversiWorkerUrl = new URL('../dist/reversi-worker.js', import.meta.url);
