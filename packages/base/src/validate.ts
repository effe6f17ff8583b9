import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import type { Ajv2020, ValidateFunction } from 'ajv/dist/2020.js';
import { sha256 } from './files.js';
import { AJV_OPTIONS, validatorFrom, type Validator } from './schema-problems.js';

const require = createRequire(import.meta.url);
let ajv: Ajv2020 | undefined;

const loadAjv = (): Ajv2020 => new (require('ajv/dist/2020.js').Ajv2020)(AJV_OPTIONS);

const byDigest = new Map<string, ValidateFunction>();
const bySchema = new WeakMap<object, ValidateFunction>();

const precompiledFiles: string[] = [];

/** Names a file of validators that a package's build leaves. They are named by digest, so none can be stale. */
export function usePrecompiled(url: URL): void {
  if (existsSync(url)) precompiledFiles.push(fileURLToPath(url));
}

function compile(schema: object): ValidateFunction {
  const digest = sha256(JSON.stringify(schema));
  const ready = byDigest.get(digest) ?? precompiledFiles.map((file) => require(file)[digest]).find(Boolean);
  const validate: ValidateFunction = ready ?? (ajv ??= loadAjv()).compile(schema);
  byDigest.set(digest, validate);
  bySchema.set(schema, validate);
  return validate;
}

/** Compiles a JSON Schema (2020-12). */
export const validator = (schema: object): Validator => validatorFrom(bySchema.get(schema) ?? compile(schema));
