// What ajv finds wrong with a value, in words for people.
import type { ErrorObject, Options, ValidateFunction } from 'ajv/dist/2020.js';
import { didYouMean } from './suggest.js';

export interface Problem {
  /** The keys that lead to the value at fault. */
  path: string[];
  message: string;
}

/** Gives a value's first problem, and fills in defaults. */
export type Validator = (value: unknown) => Problem | undefined;

/** Our schemas are checked by tests; checking them again here would slow every start. */
export const AJV_OPTIONS: Options = {
  verbose: true,
  useDefaults: true,
  strict: false,
  strictNumbers: true,
  meta: false,
  validateSchema: false,
  addUsedSchema: false,
  code: { optimize: false },
};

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

export function validatorFrom(validate: ValidateFunction): Validator {
  return (value) => {
    if (validate(value)) return undefined;
    // Of the branches of an `anyOf`, the one that got furthest is the one the author meant.
    const reach = (error: ErrorObject): number => error.instancePath.length * 2 + Number(error.keyword !== 'type');
    const errors = validate.errors!.filter((error) => !['anyOf', 'oneOf', 'if'].includes(error.keyword));
    return describe(errors.sort((a, b) => reach(b) - reach(a))[0] ?? validate.errors![0]);
  };
}

/** As `validator`, where there is no `require`. */
export async function loadValidator(schema: object): Promise<Validator> {
  // It is CommonJS, of which a bundler may give only the default.
  const { Ajv2020 } = (await import('ajv/dist/2020.js')).default;
  return validatorFrom(new Ajv2020(AJV_OPTIONS).compile(schema));
}
