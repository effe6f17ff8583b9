import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import type { Ajv2020, ErrorObject, ValidateFunction } from 'ajv/dist/2020.js';
import { sha256 } from './files.js';
import { didYouMean } from './suggest.js';

export interface Problem {
  /** The keys that lead to the value at fault. */
  path: string[];
  message: string;
}

const require = createRequire(import.meta.url);
let ajv: Ajv2020 | undefined;

function loadAjv(): Ajv2020 {
  const library: { Ajv2020: typeof Ajv2020 } = require('ajv/dist/2020.js');
  // Our schemas are checked by tests; checking them again here would slow every start.
  return new library.Ajv2020({
    verbose: true,
    useDefaults: true,
    strict: false,
    strictNumbers: true,
    meta: false,
    validateSchema: false,
    addUsedSchema: false,
    code: { optimize: false },
  });
}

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

export const typeNames: Record<string, string> = {
  string: 'text',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a set of keys and values',
  null: 'empty',
};

function describe(error: ErrorObject): Problem {
  const { keyword, params, data, parentSchema } = error;
  const path = error.instancePath
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
  const place = path.length > 0 ? `"${path.join('.')}"` : 'the document';
  const within = path.length > 0 ? ` in ${place}` : '';
  const known = Object.keys(parentSchema?.properties ?? {});
  const unknownKey = (key: string): Problem => ({
    path: [...path, key],
    message: `unknown key "${key}"${within}${didYouMean(key, known) || `; the keys are ${known.join(', ')}`}`,
  });
  const found = typeof data === 'object' && data !== null ? '' : `, not ${JSON.stringify(data)?.slice(0, 80)}`;
  switch (keyword) {
    case 'additionalProperties':
      return unknownKey(params.additionalProperty);
    case 'required': {
      // A key is most often missing because it is misspelt.
      const stray = Object.keys(data as object).find((key) => !known.includes(key));
      if (stray !== undefined && parentSchema?.additionalProperties === false) return unknownKey(stray);
      return { path, message: `the key "${params.missingProperty}" is missing${within}` };
    }
    case 'enum': {
      const choices: string[] = params.allowedValues.map(String);
      return {
        path,
        message: `${place} must be one of ${choices.join(', ')}${found}${didYouMean(String(data), choices)}`,
      };
    }
    case 'pattern': {
      const like = parentSchema?.examples?.map((example: string) => `"${example}"`).join(' or ');
      return { path, message: `${place} ${like ? `must look like ${like}` : error.message}${found}` };
    }
    case 'minLength':
      return { path, message: `${place} ${data === '' ? 'must not be empty' : error.message}` };
    case 'const':
      return { path, message: `${place} must be ${JSON.stringify(params.allowedValue)}${found}` };
    case 'type': {
      const wanted = [params.type].flat().map((type: string) => typeNames[type]);
      const hint = params.type === 'string' && typeof data === 'number' ? '; put it in quotes' : '';
      return { path, message: `${place} must be ${wanted.join(' or ')}${found}${hint}` };
    }
    default:
      return { path, message: `${place} ${error.message}${found}` };
  }
}

/** Compiles a JSON Schema (2020-12) into a function that gives a value's first problem, and fills in defaults. */
export function validator(schema: object): (value: unknown) => Problem | undefined {
  const validate = bySchema.get(schema) ?? compile(schema);
  return (value) => {
    if (validate(value)) return undefined;
    // Of the branches of an `anyOf`, the one that got furthest is the one the author meant.
    const reach = (error: ErrorObject): number => error.instancePath.length * 2 + Number(error.keyword !== 'type');
    const errors = validate.errors!.filter((error) => !['anyOf', 'oneOf', 'if'].includes(error.keyword));
    return describe(errors.sort((a, b) => reach(b) - reach(a))[0] ?? validate.errors![0]);
  };
}
