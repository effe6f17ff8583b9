import { copyFileSync, mkdirSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { generateKeyFiles, readManifest } from '@ign-train/provenance';
import { verifyShards } from '@ign-train/provenance/internal';
import { generate, importData, inspectData, pack } from 'ign-train';
import { repository, scratch } from 'test-support';
import { expect, test } from 'vitest';
import { throwawayKey } from '../../src/recipe/throwaway-key.js';
import { newFolder, toyEngine } from '../toy-engine.js';

/** All that a director could read in the submission of a data set. */
async function published(data: string): Promise<string> {
  const { out, net } = await pack(data, { data: [data], out: newFolder() });
  const files = readdirSync(out, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const texts = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1'));
  return JSON.stringify([(await readManifest(net)).head, texts]);
}

test('neither an engine option nor an import in place publishes a path', async () => {
  const home = join(scratch(), 'alice');
  mkdirSync(home);
  const options = { 'Log File': join(home, 'log') };
  const played = await generate({
    engine: toyEngine(),
    options,
    depth: 1,
    positions: 10,
    threads: 1,
    out: newFolder(),
  });
  expect(await published(played.out)).not.toContain('alice');

  const file = join(home, 'game.binpack');
  copyFileSync(join(repository, 'packages/cli/test/fixtures/data/game.binpack'), file);
  const imported = await importData([file], newFolder(), { inPlace: true, source: 'Toy 1' });
  expect(await published(imported.folder)).not.toContain('alice');
  expect(await inspectData(imported.folder)).toMatchObject({ positions: imported.positions });
  expect(await verifyShards(imported.folder, imported, { external: [home] })).toMatchObject({ files: 1, faults: [] });
});

test("a recipe's throwaway key lies beside its folder, and one that lay inside is moved out", async () => {
  const [fresh, earlier] = [newFolder(), newFolder()];
  const { id } = await throwawayKey(fresh);
  expect([readdirSync(fresh), (await throwawayKey(fresh)).id]).toEqual([['throwaway.pub'], id]);
  renameSync(fresh, `${fresh} 2`);
  await expect(throwawayKey(`${fresh} 2`)).rejects.toThrow('put the key that lay beside the folder');

  const old = await generateKeyFiles(join(earlier, 'throwaway'));
  expect((await throwawayKey(earlier)).id).toBe(old.id);
  expect(readdirSync(earlier)).not.toContain('throwaway.key');
});
