import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from 'test-support';
import { expect, test } from 'vitest';
import { EdaxPlayer } from '../src/protocols/edax.js';
import { openOpponent } from '../src/protocols/opponent.js';
import { randomGame } from './support.js';

function program(folder: string, source: string): string {
  const path = join(folder, 'program.cjs');
  const lines = "require('readline').createInterface({ input: process.stdin })";
  writeFileSync(path, `#!${process.execPath}\nconst fs = require('fs'), lines = ${lines};\n${source}`);
  chmodSync(path, 0o755);
  return path;
}

test('an opponent that needs its files starts in its own folder, or in the one that is given', async () => {
  const home = scratch();
  const other = join(home, 'other');
  mkdirSync(other);
  writeFileSync(join(home, 'its-name.txt'), 'Home');
  writeFileSync(join(other, 'its-name.txt'), 'Other');
  const engine = program(
    home,
    `const name = fs.readFileSync('its-name.txt', 'utf8');
    lines.on('line', (line) => {
      if (line === 'quit') process.exit();
      if (line === 'ping 1') console.log('set myname ' + name + '\\npong 1');
      if (line === 'go') console.log('=== F5/' + name.length);
    });`,
  );
  const { identity, player } = await openOpponent({ engine });
  expect(identity.engine.name).toBe('Home');
  const started = await player({ chess960: false });
  const request = { fen: randomGame(1).boards[0].toString(), moves: [], limit: { depth: 1 } };
  expect(await started.search(request).finally(() => started.close())).toMatchObject({
    move: 'f5',
    score: { value: 4 },
  });

  const opened = await openOpponent({ engine, options: { folder: other, protocol: 'nboard' } });
  expect(opened.identity.engine.name).toBe('Other');
  await expect(openOpponent({ engine, options: { folder: join(home, 'none') } })).rejects.toThrow('is no folder');
});

test('a node limit is a second of a clock that counts nodes, and is set after the level, which would undo it', async () => {
  const path = program(
    scratch(),
    `const nps = Number(process.argv[process.argv.indexOf('-nps') + 1]);
    let seconds = 0;
    lines.on('line', (line) => {
      const [command, value] = line.split(' ');
      if (command === 'quit') process.exit();
      if (command === 'level') seconds = 0;
      if (command === 'move-time') seconds = Number(value);
      if (command === 'hint') console.log(' 6@73%  +' + (seconds * nps) / 1000 + '        0:00.992     19847      20007 f5');
    });`,
  );
  const player = new EdaxPlayer({ name: 'Edax 4.6', path, net: 'eval.dat' });
  const request = { fen: randomGame(1).boards[0].toString(), moves: [], limit: { nodes: 20_000 } };
  expect(await player.search(request).finally(() => player.close())).toMatchObject({ score: { value: 20 } });
});
