import js from '@eslint/js';
import tseslint from 'typescript-eslint';

/** The packages that each package may import. See docs/architecture.md. */
const allowedImports = {
  provenance: [],
  kernels: [],
  core: ['provenance'],
  chess: ['provenance', 'core'],
  nnue: ['provenance', 'kernels', 'core', 'chess'],
  fm: ['provenance', 'kernels', 'core'],
  zero: ['provenance', 'core', 'chess'],
  engine: ['provenance', 'kernels', 'core', 'chess', 'nnue', 'zero'],
};

const importDirection = Object.entries(allowedImports).map(([name, allowed]) => ({
  files: [`packages/${name}/src/**`],
  rules: {
    'no-restricted-imports': [
      'error',
      { patterns: [{ group: ['ign-train', '@ign-train/*', ...allowed.map((other) => `!@ign-train/${other}`)] }] },
    ],
  },
}));

export default tseslint.config(
  { ignores: ['**/dist', '**/build', 'examples/out'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { files: ['**/*.{js,mjs,cjs}'], rules: { 'no-undef': 'off' } },
  {
    files: ['packages/*/src/**'],
    rules: {
      'no-console': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  importDirection,
);
