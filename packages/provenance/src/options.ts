// The options of signing, `check` and `attest`.
import { ARGUMENT, forceOption, option, REQUIRED } from '@ign-train/base/internal';
import { loadSigningKey } from './sign/key-files.js';
import type { SigningKey } from './sign/keys.js';
import type { Policy } from './check/policy.js';

export const signingOptions = {
  key: option.of<SigningKey>('object')('the private key to sign with', {
    placeholder: '<file>',
    env: 'IGN_TRAIN_KEY',
    load: (path: string) => loadSigningKey(path, process.env.IGN_TRAIN_PASSPHRASE),
  }),
  hardware: option.choice('whose machine does the work', ['own', 'rented', 'other'], { placeholder: '<kind>' }),
};

/** For a function that takes them as `signing`. */
export const signingOption = option.group(signingOptions, { loose: true });

export const timestampOption = option.text('an RFC 3161 authority to ask for a timestamp; it is sent only a digest', {
  placeholder: '<url>',
});

export const keygenOptions = {
  out: option.path('writes NAME.key and NAME.pub, and never overwrites either', { ...REQUIRED, placeholder: '<name>' }),
  succeeds: option.of<SigningKey>('object')('an earlier private key, which names the new one as its successor', {
    placeholder: '<file>',
    load: (path: string) =>
      loadSigningKey(path, process.env.IGN_TRAIN_OLD_PASSPHRASE ?? process.env.IGN_TRAIN_PASSPHRASE),
  }),
  timestamp: timestampOption,
};

export const checkOptions = {
  net: option.texts('nets, checkpoints, data set folders or patterns', ARGUMENT),
  policy: option.of<string | Policy>('string')('ign, own-data:ENGINE, claims, or a policy file', {
    default: 'ign',
    path: 'or name',
    placeholder: '<policy>',
    code: false,
  }),
  trust: option.paths('a public key file, or a key id, to trust', { path: 'or name', placeholder: '<key>' }),
  data: option.paths('data sets, or folders of them, in which to find and verify those that each net names', {
    placeholder: '<folder>',
  }),
  external: option.paths('where shards that were hashed in place may be read', { placeholder: '<folder>' }),
  engine: option.path(
    'also confirm that this binary contains the net; one that lacks its bytes is run, and asked for its values',
    { placeholder: '<binary>' },
  ),
};

export const attestOptions = {
  command: option.texts('the trainer and its arguments; leave it out for a net that is trained already', {
    argument: true,
  }),
  data: option.paths('a data set that it trains on', { ...REQUIRED, placeholder: '<folder>' }),
  validation: option.paths('a data set that it validates on', { placeholder: '<folder>' }),
  config: option.path('its configuration, whose digest goes into the manifest', REQUIRED),
  disclose: option.toggle("also put the configuration's text and the trainer's arguments into the manifest"),
  out: option.path('the net that it writes or wrote, in any format', REQUIRED),
  from: option.path('the net that it starts from'),
  architecture: option.text('the architecture, for the table', { flag: 'arch', placeholder: '<name>' }),
  generation: option.text("the start of the net's name", { default: 'gen-0', placeholder: '<name>' }),
  force: forceOption,
};
