import { IgnError } from '@ign-train/base';
import { ARGUMENT, option } from '@ign-train/base/internal';
import {
  attest,
  declareHistory,
  formatReport,
  generateKeyFiles,
  lineageOf,
  readManifest,
  signLineage,
} from '@ign-train/provenance';
import {
  formatMermaid,
  formatTree,
  attestOptions,
  checkOptions,
  keygenOptions,
  signingOption,
  signingOptions,
  timestampOption,
} from '@ign-train/provenance/internal';
import { tableOptions } from '../options/project.js';
import { writeTable } from '../table.js';
import { describedBy } from '../train/families.js';
import { checkNets } from '../check.js';
import { command } from './command.js';
import { fields } from './text.js';
import { verifyCommands } from './verify.js';

const path = option.path('a net, a checkpoint or a data set', ARGUMENT);

export const provenanceCommands = [
  command({
    name: 'keygen',
    summary: 'make a key pair to sign with; IGN_TRAIN_PASSPHRASE, if set, encrypts the private key',
    examples: ['--out author', '--out new --succeeds author.key'],
    options: keygenOptions,
    call: ({ out, ...options }) => generateKeyFiles(out, process.env.IGN_TRAIN_PASSPHRASE, options),
    text: ({ privateKeyPath, publicKeyPath, id, successionPath }) =>
      fields({
        'private key': `${privateKeyPath} (keep it secret)`,
        'public key': `${publicKeyPath} (publish it)`,
        'key id': id,
        ...(successionPath && { succession: `${successionPath} (keep it beside the private key)` }),
      }),
  }),
  command({
    name: 'sign',
    summary: 'endorse the unsigned statements in a lineage, as declared; add a hardware claim or a timestamp',
    examples: ['out/net.nnue --key author.key --hardware own'],
    options: { path, ...signingOptions, timestamp: timestampOption },
    async call({ path, key, hardware, timestamp, signal, onWarning }) {
      if (!key) throw new IgnError('NO_KEY', 'give a private key with --key or IGN_TRAIN_KEY');
      const result = await signLineage(path, { key, hardware }, { timestamp, signal });
      if (result.withoutHardware.length > 0)
        onWarning('rule 4 needs a claim about the hardware; sign again with --hardware own or --hardware rented');
      return result;
    },
    text: ({ endorsed, skipped, manifest, timestamp }) =>
      [
        ...endorsed.map((label) => `endorsed ${label}`),
        ...skipped.map((label) => `left ${label}, which another key signed`),
        ...(timestamp ? [`timestamped at ${timestamp}`] : []),
        endorsed.length > 0 || timestamp ? `signed ${manifest}` : `nothing left to sign in ${manifest}`,
      ].join('\n'),
  }),
  command({
    name: 'check',
    summary: 'check where nets came from against a policy, offline; exits 1 on a rejection',
    examples: ['out/net.nnue --policy ign --trust author.pub'],
    options: checkOptions,
    call: ({ net, ...options }) => checkNets(net, options),
    text: (report) => formatReport(report),
    fails: ({ accepted }) => !accepted,
  }),
  ...verifyCommands,
  command({
    name: 'lineage',
    summary: 'show what a net, a checkpoint or a data set says it was made from',
    examples: ['out/net.nnue --format mermaid'],
    options: { path, format: option.choice('how to show it', ['tree', 'mermaid', 'json'], { default: 'tree' }) },
    call: async ({ path }) => lineageOf(await readManifest(path)),
    text: (lineage, { format }) =>
      format === 'json' ? JSON.stringify(lineage, null, 2) : (format === 'tree' ? formatTree : formatMermaid)(lineage),
  }),
  command({
    name: 'table',
    summary: "write the generation table and each generation's training parameters as Markdown",
    examples: ['history.yaml "nets/*.nnue" --readme README.md'],
    options: tableOptions,
    call: ({ net, ...options }) => writeTable(net, options),
    text({ markdown, readme, stale }, { check }) {
      const change = check ? `is stale; run this with --readme ${readme} and without --check` : 'was updated';
      return readme === undefined ? markdown : `${readme} ${stale ? change : 'is up to date'}`;
    },
    fails: ({ stale }, { check }) => stale && check,
  }),
  command({
    name: 'declare',
    summary: 'sign a history file: generations that were trained before ign-train',
    examples: ['history.yaml --key author.key --hardware own'],
    options: { history: option.path('a YAML or JSON file', ARGUMENT), ...signingOptions },
    async call({ history, key, hardware, onWarning }) {
      const declared = await declareHistory(history, { key, hardware });
      if (!key) onWarning('no --key was given, so the declaration is unsigned');
      return declared;
    },
    text: ({ history, nets }) => [...nets, history].map(({ name, path }) => `declared ${name} in ${path}`).join('\n'),
    json: ({ history, nets }) => ({
      manifest: history.path,
      nets: nets.map(({ name, path }) => ({ name, manifest: path })),
    }),
  }),
  command({
    name: 'attest',
    summary:
      "sign another trainer's data, configuration and net, as declared; given after --, the trainer is run first",
    examples: [
      '--data data --config train.rs --out net.bin --key author.key --hardware own -- cargo run -r',
      '--data data --config train.rs --out trained.bin --key author.key --hardware rented',
    ],
    options: { ...attestOptions, signing: signingOption },
    async call({ signing, ...options }) {
      // The trainer's output joins our progress on standard error, which leaves standard output to the result.
      const { name, sha256, path } = await attest(
        { ...options, ...(await describedBy(options.architecture)), stdio: [0, 2, 2] },
        signing,
      );
      return { net: options.out, name, sha256, manifest: path, training: 'declared' };
    },
    text: fields,
  }),
];
