// Bundles the page, and serves it to this machine alone.
//   node examples/web/serve.mjs [PORT]
import { fileURLToPath } from 'node:url';
import { context } from 'esbuild';

const folder = fileURLToPath(new URL('.', import.meta.url));
const bundler = await context({
  absWorkingDir: folder,
  entryPoints: ['page.js'],
  outdir: 'out',
  write: false,
  bundle: true,
  splitting: true,
  format: 'esm',
  loader: { '.wasm': 'file' },
});
await bundler.rebuild();
const { port } = await bundler.serve({ servedir: folder, host: '127.0.0.1', port: Number(process.argv[2] ?? 0) });
console.log(`http://127.0.0.1:${port}`);
process.once('SIGTERM', () => bundler.dispose());
