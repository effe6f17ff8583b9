import js from '@eslint/js';
import tseslint from 'typescript-eslint';

/** The packages that each package may import. See docs/architecture.md. */
const allowedImports = {
  base: [],
  provenance: ['base'],
  kernels: ['base'],
  core: ['base', 'provenance', 'kernels'],
  play: ['base', 'provenance', 'kernels', 'core'],
  chess: ['base', 'provenance', 'kernels', 'core', 'play'],
  reversi: ['base', 'provenance', 'kernels', 'core', 'play'],
  nnue: ['base', 'provenance', 'kernels', 'core', 'chess'],
  fm: ['base', 'provenance', 'kernels', 'core', 'play', 'reversi'],
  zero: ['base', 'provenance', 'core', 'play', 'chess'],
  engine: ['base', 'provenance', 'kernels', 'core', 'play', 'chess', 'reversi', 'nnue', 'fm', 'zero'],
};

const importDirection = Object.entries(allowedImports).map(([name, allowed]) => ({
  files: [`packages/${name}/src/**`],
  rules: {
    'no-restricted-imports': [
      'error',
      { patterns: [{ regex: `^(ign-train$|@ign-train/(?!(${allowed.join('|')})(/internal|/portable|/web)?$))` }] },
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
      'no-restricted-syntax': [
        'error',
        { selector: 'ImportSpecifier[imported.name="availableParallelism"]', message: 'Use defaultThreads of base.' },
      ],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  importDirection,
);
