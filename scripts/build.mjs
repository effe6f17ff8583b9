// Builds the named packages, or all, into their dist folders. `--types` adds the declaration files.
import { basename } from 'node:path';
import { bundle, packageFolders, root } from './bundle.mjs';

const named = packageFolders.filter((folder) => process.argv.includes(basename(folder)));
const folders = named.length > 0 ? named : packageFolders;
await Promise.all(folders.map(bundle));

if (process.argv.includes('--types')) {
  const { writeDeclarations } = await import('./declarations.mjs');
  writeDeclarations(root, folders);
}
