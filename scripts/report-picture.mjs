// Takes the README's picture: runs examples/igel.yaml afresh, and photographs its report with Chromium.
//   node scripts/report-picture.mjs [REPORT.html]
// The picture shows the training speed, so take it on an idle machine. CHROMIUM names a browser that is not on the PATH.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { runRecipe } from '../packages/cli/dist/index.js';

const inRepository = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'ign-picture-'));
try {
  const page =
    process.argv[2] ?? (await runRecipe(inRepository('examples/igel.yaml'), { out: join(scratch, 'igel') })).report;
  const flags = [
    ...['--headless', '--disable-gpu', '--disable-quic', '--no-first-run', '--disable-background-networking'],
    ...['--disable-component-update', '--disable-sync', '--hide-scrollbars', '--window-size=1240,1250'],
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ...[`--user-data-dir=${join(scratch, 'profile')}`, `--screenshot=${inRepository('docs/report.png')}`],
  ];
  execFileSync(process.env.CHROMIUM ?? 'chromium', [...flags, pathToFileURL(page).href], { stdio: 'ignore' });
  console.log('wrote docs/report.png');
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
