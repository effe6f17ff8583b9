#!/usr/bin/env node
import { closeSync } from 'node:fs';
import { isatty } from 'node:tty';
import { main, reportError } from './program.js';

// When a reader such as `head` closes its pipe, or the terminal goes, the work carries on and keeps its exit code.
process.stderr.on('error', () => {});
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (!/^(EPIPE|EIO|EOF|ECONNRESET)$/.test(error.code ?? '')) reportError(error, 'standard output');
});
// Node aborts at exit if it cannot restore a terminal that has gone, but passes over a closed descriptor.
const terminals = [0, 1, 2].filter((descriptor) => isatty(descriptor));
process.on('exit', () => terminals.forEach((descriptor) => isatty(descriptor) || closeSync(descriptor)));
await main(process.argv.slice(2));
