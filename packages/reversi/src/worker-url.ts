// This file lies beside the entry points, so that the path holds both from src and from dist.
export const workerUrl = new URL('../dist/player-worker.js', import.meta.url);
