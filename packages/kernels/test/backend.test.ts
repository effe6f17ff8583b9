import { afterEach, expect, test, vi } from 'vitest';
import { availableBackends } from '../src/index.js';
import { chooseBackend } from '../src/internal.js';

afterEach(() => vi.unstubAllEnvs());

function choose(variable: string) {
  vi.stubEnv('IGN_TRAIN_BACKEND', variable);
  const warnings: string[] = [];
  try {
    return { backend: chooseBackend({ onWarning: (message) => warnings.push(message) }), warnings };
  } catch (error) {
    return error;
  }
}

test('an empty variable gives the fastest backend', () => {
  expect(choose('')).toMatchObject({ backend: availableBackends()[0] });
});

// In cmd.exe, "set IGN_TRAIN_BACKEND=typescript && ..." keeps the space.
test('the slow fallback names its cause and its cure', () => {
  expect(choose('TypeScript ')).toEqual({
    backend: 'typescript',
    warnings: [expect.stringMatching(/100 times slower: .*(unset it|install ign-train)/)],
  });
});

test.each([
  ['axv2', /^IGN_TRAIN_BACKEND: "axv2" is no backend \(did you mean "avx2"\?\)$/],
  ['gpu', /^IGN_TRAIN_BACKEND: "gpu" is no backend; choose from .*typescript$/],
  [process.arch === 'arm64' ? 'avx2' : 'neon', /^IGN_TRAIN_BACKEND: the backend "\w+" cannot run here, as /],
])('%s is an input error', (variable, message) => {
  expect(choose(variable)).toMatchObject({
    code: 'BAD_BACKEND',
    kind: 'input',
    message: expect.stringMatching(message),
  });
});
