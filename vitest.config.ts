import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vitest/config';

const packages = fileURLToPath(new URL('packages/', import.meta.url)).replaceAll('\\', '/');

/** A package's tests run its own source. Other packages load as bundles of theirs, which run several times as fast. */
const ownSource: Plugin = {
  name: 'own-source',
  enforce: 'pre',
  resolveId(name, importer = '') {
    const parts = /^(?:@ign-train\/(\w+)(?:\/(internal|portable|web))?|ign-train)$/.exec(name);
    if (!parts) return undefined;
    const [, folder = 'cli', entry = 'index'] = parts;
    const home = `${packages}${folder}/`;
    return importer.startsWith(home) ? `${home}src/${entry}.ts` : `${home}dist/${entry}.js`;
  },
};

/** These start many processes and threads, and would take `npm test` past six minutes on a slow machine. */
const longTests = [
  'examples/**/*.test.ts',
  'packages/*/test/gpu-*.test.ts',
  'packages/cli/test/{dry-run,full-disk,generations,init,killers,neighbours}.test.ts',
  'packages/play/test/queue.test.ts',
  'packages/cli/test/verify/{strangers,submissions}.test.ts',
  'packages/cli/test/{reversi,stockfish-nets,zero}.test.ts',
  'packages/play/test/trial/*.test.ts',
  'packages/nnue/test/engine-values.test.ts',
];

export default defineConfig({
  plugins: [ownSource],
  resolve: { alias: { 'test-support': fileURLToPath(new URL('test-support/index.ts', import.meta.url)) } },
  test: {
    projects: [
      { extends: true, test: { name: 'quick', include: ['packages/*/test/**/*.test.ts'], exclude: longTests } },
      { extends: true, test: { name: 'long', include: longTests } },
    ],
    globalSetup: 'test-support/bundle-source.mjs',
    server: { deps: { external: [/\/packages\/\w+\/dist\//] } },
    // Generous, because no test measures speed and a CI machine may be busy.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // One more than two cores, as many tests wait for other processes.
    maxWorkers: 3,
    // No test uses the network, and reading extra certificates would triple the start of each child process.
    env: { NODE_EXTRA_CA_CERTS: '' },
  },
});
