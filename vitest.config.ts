import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const root = fileURLToPath(new URL('.', import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^@ign-train\/(\w+)$/, replacement: `${root}packages/$1/src/index.ts` },
      { find: /^@ign-train\/(\w+)\/internal$/, replacement: `${root}packages/$1/src/internal.ts` },
      { find: /^ign-train$/, replacement: `${root}packages/cli/src/index.ts` },
      { find: /^test-support$/, replacement: `${root}test-support/index.ts` },
    ],
  },
  test: {
    include: ['packages/*/test/**/*.test.ts', 'examples/**/*.test.ts'],
    // Generous, because no test measures speed and a CI machine may be busy.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: 2,
  },
});
