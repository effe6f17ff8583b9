#!/usr/bin/env node
import { appendFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { checkNets } from './check/check.js';
import { IgnError } from '@ign-train/base';
import { toIgnError } from '@ign-train/base/internal';
import { oneLine } from './labels.js';
import { annotation, formatReport, githubAnnotations, markdownSummary } from './check/report.js';

const usage = `Usage: ign-check NET... [options]

Checks where nets came from, offline. NET may be a pattern such as "nets/**/*.nnue".

  --policy <policy>    ign (the default), own-data:ENGINE, claims, or a policy file
  --trust <key>        a public key file, or a key id, to trust; may be repeated
  --data <folder>      find and verify the data sets that each net names; may be repeated
  --external <folder>  where shards that were hashed in place may be read; may be repeated
  --engine <binary>    also confirm that this binary contains the net
  --json               print the result as one JSON value
  --github             also write GitHub annotations and a job summary

Exit codes: 0 accepted, 1 rejected, 2 bad arguments or input, 3 any other failure.`;

const list = { type: 'string', multiple: true } as const;
const options = {
  policy: { type: 'string' },
  trust: list,
  data: list,
  external: list,
  engine: { type: 'string' },
  json: { type: 'boolean' },
  github: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
} as const;

const print = (text: string): boolean => process.stdout.write(`${text}\n`);

async function main(): Promise<number> {
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (values.help) return (print(usage), 0);
  if (positionals.length === 0) throw new IgnError('USAGE', 'name at least one net; see ign-check --help');
  const report = await checkNets(positionals, values);
  print(values.json ? JSON.stringify(report, null, 2) : formatReport(report));
  if (values.github) {
    // The runner reads commands from both streams, and standard output may be JSON.
    for (const line of githubAnnotations(report)) process.stderr.write(`${line}\n`);
    if (process.env.GITHUB_STEP_SUMMARY) await appendFile(process.env.GITHUB_STEP_SUMMARY, markdownSummary(report));
  }
  return report.accepted ? 0 : 1;
}

// A reader that closes the pipe early must not change the verdict.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
process.exitCode = await main().catch((thrown: NodeJS.ErrnoException) => {
  const error = thrown.code?.startsWith('ERR_PARSE_ARGS') ? new IgnError('USAGE', thrown.message) : toIgnError(thrown);
  const line = process.argv.includes('--github')
    ? annotation('error', 'ign-check', error.message)
    : `error: ${oneLine(error.message)} [${error.code}]`;
  process.stderr.write(`${line}\n`);
  return error.kind === 'input' ? 2 : 3;
});
