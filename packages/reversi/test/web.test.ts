import { runInNewContext } from 'node:vm';
import { build } from 'esbuild';
import { repository } from 'test-support';
import { expect, test } from 'vitest';
import { syntheticNet } from '../../fm/test/support.js';
import { Board, Searcher, squareName } from '../src/index.js';

test('the entry point for browsers bundles, and loads, evaluates and searches as Node does', async () => {
  const contents = `
    import { Board, PatternNet, Searcher, squareName } from '@ign-train/reversi/web';

    const net = PatternNet.parse(bytes);
    const discs = net.discs(Board.start);
    const { move, score } = new Searcher(net).search(Board.start, { depth: 4, solve: 12 });
    report(discs, squareName(move), score);`;
  const stdin = { contents, resolveDir: `${repository}/packages/cli` };
  const { outputFiles } = await build({ stdin, bundle: true, platform: 'browser', write: false, tsconfigRaw: {} });

  const net = syntheticNet(4, 8);
  let reported;
  runInNewContext(outputFiles[0].text, { bytes: net.toBytes(), performance, report: (...all) => (reported = all) });
  const { move, score } = new Searcher(net).search(Board.start, { depth: 4, solve: 12 });
  expect(reported).toEqual([net.raw(Board.start) / 128, squareName(move!), score]);
});
