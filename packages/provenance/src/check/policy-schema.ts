import { count, digest, flag, listOf, oneOf, published, record, text, type Schema } from '@ign-train/base/internal';
import type { Hardware } from '../sign/statements.js';
import { RANGE_PATTERN } from './versions.js';

export interface EngineRule {
  name: string;
  /** A range such as `>=2.6.0`. Any version unless given. */
  versions?: string;
  /** Versions or ranges that break rule 3. */
  exclude?: string[];
  /**
   * The net that releases come with, or `none`; `or` is another that their builds may hold. It is presumed where a source
   * names no net. The first match counts.
   */
  nets?: { versions: string; net: string; or?: string }[];
}

export interface KnownBinary {
  sha256: string;
  /** What the binary really is, such as `Igel 2.9.0`. It counts instead of the name that it reports. */
  engine?: string;
  /** The net inside it, or `none`. */
  net?: string;
}

export interface DatedRevocation {
  key: string;
  /** A day, which starts at midnight UTC, or a time with its zone. */
  from: string;
}

/** A policy as its file spells it. */
export interface PolicyDocument {
  version?: 1 | 2 | 3;
  name?: string;
  extends?: string;
  engines?: EngineRule[];
  origins?: string[];
  knownBinaries?: KnownBinary[];
  knownNets?: string[];
  forbiddenOptions?: string[];
  trustedKeys?: string[];
  revokedKeys?: (string | DatedRevocation)[];
  timestampAuthorities?: string[];
  allowedBooks?: string[];
  forbiddenBooks?: string[];
  hardware?: Hardware[] | 'any';
  requireMeasured?: boolean;
  requireKnownBinary?: boolean;
  anySource?: boolean;
  maxFreeChoices?: number;
}

const about = (description: string, schema: Schema): Schema => ({ description, ...schema });
const range = { type: 'string', maxLength: 100, pattern: RANGE_PATTERN, examples: ['2.7.0', '>=2.6.0 <3.0.0'] };
const date = {
  type: 'string',
  pattern: String.raw`^\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d))?$`,
  examples: ['2026-03-01', '2026-03-01T18:00:00Z'],
};
const net = { ...text, pattern: '^([0-9a-f]{64}|(.*-)?[0-9a-f]{8})$', examples: ['ign-0-9b1937cc'] };

export const policySchema = published(
  'urn:ign-train:policy:v3',
  'An ign-train policy',
  record(
    {},
    {
      $schema: text,
      version: about('The version of this format.', { enum: [1, 2, 3] }),
      name: about('The name in reports.', text),
      extends: about('A built-in policy to start from: ign, own-data:ENGINE or claims.', text),
      engines: about(
        'The engines that data may come from.',
        listOf(
          record(
            { name: text },
            {
              versions: range,
              exclude: listOf(range),
              nets: listOf(record({ versions: range, net: text }, { or: text })),
            },
          ),
        ),
      ),
      origins: about('Data that no engine made and that is allowed, by its exact label.', listOf(text)),
      knownBinaries: about(
        'Engine binaries that you have identified.',
        listOf(record({ sha256: digest }, { engine: text, net: text })),
      ),
      knownNets: about(
        'Nets that need no manifest: a SHA-256, or a name that ends in its first 8 digits.',
        listOf(net),
      ),
      forbiddenOptions: about('Engine options that no source may have set.', listOf(text)),
      trustedKeys: about('Public key files, relative to the policy, or key ids.', listOf(text)),
      revokedKeys: about(
        'Keys that do not count, even when trusted elsewhere: ever, or from a date.',
        listOf({ anyOf: [text, record({ key: text, from: date })] }),
      ),
      timestampAuthorities: about(
        'PEM files, relative to the policy, with the certificates of timestamp authorities.',
        listOf(text),
      ),
      allowedBooks: about('The SHA-256 of each opening book that is allowed. Any unless given.', listOf(digest)),
      forbiddenBooks: about('The SHA-256 of each opening book that is not allowed.', listOf(digest)),
      hardware: about('The hardware claims that pass rule 4.', {
        anyOf: [listOf(oneOf('own', 'rented', 'other'), { minItems: 1 }), { type: 'string', const: 'any' }],
      }),
      requireMeasured: about('Reject whatever is only declared.', flag),
      requireKnownBinary: about('Reject an engine whose binary is not in knownBinaries.', flag),
      anySource: about('Allow every engine, origin and net, so that only the claims are judged.', flag),
      maxFreeChoices: about('The most bytes, compressed, that verify may take from the author untested.', count),
    },
  ),
);
