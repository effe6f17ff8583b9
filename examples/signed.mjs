// A net that others can check: say where the games came from, sign each step, and apply the IGN policy.
//   node examples/signed.mjs [OUT] [POSITIONS]
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { checkNets, formatReport, generateKeyFiles, loadSigningKey } from '@ign-train/provenance';
import { importData, report, train } from 'ign-train';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const [out = here('out/signed'), positions = 5e6] = process.argv.slice(2);
const [author, data, training] = ['author', 'games', 'training'].map((name) => join(out, name));

if (!existsSync(`${author}.key`)) await generateKeyFiles(author);
const signing = /** @type {const} */ ({ key: await loadSigningKey(`${author}.key`), hardware: 'own' });

const games = [here('data/train-1.binpack')];
if (!existsSync(data)) await importData(games, data, { source: 'Igel 2.6.0', depth: 5, evaluation: 'hce', signing });

const parameters = { positions: Number(positions) };
const { net } = await train({ arch: 'chess768_64x2-1', data, out: training, parameters, signing });

console.log(await report([training]));
console.log(formatReport(await checkNets([net], { policy: 'ign', trust: [`${author}.pub`] })));
