#!/usr/bin/env node
import { main, reportError } from './program.js';

// When a reader such as `head` closes its pipe, or the terminal goes, the work carries on and keeps its exit code.
process.stderr.on('error', () => {});
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (!/^(EPIPE|EIO|EOF|ECONNRESET)$/.test(error.code ?? '')) reportError(error, 'standard output');
});
await main(process.argv.slice(2));
