// The same path serves from the source and from the bundle.
export const replayScript = new URL('../dist/verify-worker.js', import.meta.url);
