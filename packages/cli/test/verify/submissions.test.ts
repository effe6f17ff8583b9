// Forged submissions that an earlier verifier let through, or that harmed the director's machine.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readManifest } from '@ign-train/provenance';
import { verify, type VerifyOptions } from 'ign-train';
import { scratch, sharedFile } from 'test-support';
import { expect, test, type TestContext } from 'vitest';

async function judge(context: TestContext, path: string, options: Partial<VerifyOptions> = {}) {
  const at = (name: string) => sharedFile(context, `cases/submissions/${name}`);
  const director = { policy: 'own-data:ign-train', trust: [at('author.pub')], timeLimit: 3600, threads: 1, games: 2 };
  const { verdict, tested, untested } = await verify(at(path), {
    ...director,
    data: [at(path.split('/')[0])],
    ...options,
  });
  const causes = [
    ...tested.filter(({ passed }) => !passed).map(({ detail }) => detail),
    ...untested.map(({ reason }) => reason),
  ];
  return `${verdict}: ${causes.join('; ')}`;
}

test.for<[string, RegExp]>([
  ['checkpoints/net.nnue', /^not verified: done again, the net after 4096 positions/],
  ['fixed-bytes-washed/net.nnue', /^not verified: .*free choices take \d{6} bytes/],
  ['broken-stage/net.nnue', /^not verified: .*names no data set/],
  ['unknown-option/net.nnue', /^not verified: .*Contempt/],
  ['stockfish-book/net.nnue', /^unproved: the author's free choices/],
  ['v1-endorsement/net.nnue', /^not verified: done again/],
  ['sql-memory/s', /^not verified: rule 4[^;]*is not signed/],
  ['huge-net/net.nnue', /^not verified: rule 4[^;]*is not signed/],
  ['junk-index/net.nnue', /^verified: $/],
])('%s', async ([path, outcome], context) => expect(await judge(context, path)).toMatch(outcome));

test('a teacher that would read another file is refused', async (context) => {
  expect(await judge(context, 'onnx-constant/g', { policy: 'claims' })).toMatch(
    /^not verified: .*its weights are in other files/,
  );
});

test('a book that the policy lists costs nothing', async (context) => {
  const { head } = await readManifest(sharedFile(context, 'cases/submissions/stockfish-book/g'));
  const book = head.kind === 'data-set' && head.predicate.sources[0].book!.sha256;
  const policy = join(scratch(), 'policy.yaml');
  writeFileSync(policy, `extends: own-data:ign-train\nallowedBooks: ['${book}']`);
  expect(await judge(context, 'stockfish-book/net.nnue', { policy })).toBe('verified: ');
});
