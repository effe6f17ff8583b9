#!/usr/bin/env node
import { main } from './program.js';

// A reader such as `head` may close the pipe early; that is not a failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 3));
await main(process.argv.slice(2));
