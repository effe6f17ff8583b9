// The same path serves from the source and from the bundle.
export const shuffleScript = new URL('../dist/shuffle-worker.js', import.meta.url);
