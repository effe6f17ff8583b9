// What a node costs in each build of Edax, and the node limits that give them equal time in a match.
// Usage: node benchmarks/edax-nodes.mjs GAMES.wtb NODES EDAX NET [EDAX NET]...
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { queryData } from '../packages/cli/dist/index.js';
import { childSeconds } from './child-seconds.mjs';

const [games, nodes, ...pairs] = process.argv.slice(2);
const ROUNDS = 3;
// From ply 46 every build solves the position within the limit, so its speed no longer matters.
const { rows } = await queryData(games, 'SELECT obf FROM positions WHERE ply BETWEEN 10 AND 45 ORDER BY id LIMIT 360');
const searches = rows.map(({ obf }) => `setboard ${obf}\nhint 1\n`).join('');
const cwd = mkdtempSync(join(tmpdir(), 'edax-nodes-'));

function secondsOf(edax, net, commands) {
  const args = `-n 1 -l 1 -h 13 -book-usage off -book-file book.dat -verbose 0 -nps ${nodes}`.split(' ');
  const before = childSeconds();
  execFileSync(resolve(edax), [...args, '-eval-file', resolve(net)], {
    cwd,
    input: `level 60\nmove-time 1\n${commands}`,
    stdio: 'pipe',
  });
  return childSeconds() - before;
}

const builds = pairs.flatMap((edax, at) => (at % 2 ? [] : { edax, net: pairs[at + 1], seconds: [] }));
try {
  for (let round = 0; round < ROUNDS; round++)
    for (const { edax, net, seconds } of builds)
      seconds.push(secondsOf(edax, net, searches) - secondsOf(edax, net, ''));
} finally {
  rmSync(cwd, { recursive: true });
}
const median = ({ seconds }) => seconds.toSorted((a, b) => a - b)[ROUNDS >> 1];
for (const build of builds) {
  const cost = median(build) / median(builds[0]);
  const times = build.seconds.map((seconds) => ((1000 * seconds) / rows.length).toFixed(2));
  console.log(
    `${build.edax}: ${times.join(', ')} CPU ms a move; cost ${cost.toFixed(2)}; --nodes ${Math.round(nodes / cost)}`,
  );
}
