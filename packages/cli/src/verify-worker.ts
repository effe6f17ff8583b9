// The process in which a submission is read and replayed. Its parent kills it at the limits of time and memory.
import { toIgnError, type Progress } from '@ign-train/base/internal';
import { type Manifest } from '@ign-train/provenance';
import { manifestPath, FalseClaim, readManifestFile } from '@ign-train/provenance/internal';
import { Case } from './verify/case.js';
import { CHECKS, outcomeOf } from './verify/checks.js';
import type { Outcome } from './verify/findings.js';
import type { Order, Reply } from './verify/replayer.js';

const REPORT_MS = 50;

const reply = (message: Reply): void => void process.send!(message);
let manifest: Manifest | undefined;
let reported = 0;

function onProgress(progress: Progress): void {
  if (performance.now() - reported < REPORT_MS) return;
  reported = performance.now();
  reply({ progress });
}

async function test({ check, subject, brief, known }: Order): Promise<Outcome> {
  manifest ??= await readManifestFile(manifestPath(brief.net));
  if (manifest.head.id !== brief.head) throw new FalseClaim('its manifest changed while in use');
  return CHECKS[check].test(manifest.statements.get(subject)!, new Case(manifest, brief, known, { onProgress }));
}

process.on('message', (order: Order) => {
  test(order)
    .catch(outcomeOf)
    .then((outcome) => reply({ ended: { outcome, known: order.known } }))
    .catch((thrown) => {
      const { code, message, kind } = toIgnError(thrown);
      reply({ error: { code, message, kind } });
    });
});
// Where the parent cannot ask the system.
setInterval(() => reply({ memory: process.memoryUsage.rss() }), REPORT_MS).unref();
reply({ memory: process.memoryUsage.rss() });
