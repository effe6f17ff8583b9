import { IgnError } from '@ign-train/base';
import type { ParameterSchema, ParameterSchemas } from '../train/parameters.js';

function needOf(schema: ParameterSchema, value: unknown): string | undefined {
  const { minimum, maximum, enum: choices } = schema as { minimum?: number; maximum?: number; enum?: unknown[] };
  if (choices) return choices.includes(value) ? undefined : `one of ${choices.join(', ')}`;
  if (schema.type === 'boolean') return typeof value === 'boolean' ? undefined : 'true or false';
  const fits = Number.isSafeInteger(value) && Number(value) >= minimum! && Number(value) <= maximum!;
  return fits ? undefined : `a whole number from ${minimum} to ${maximum}`;
}

/** Picks the settings that `schemas` names from `given`, checks them, and fills in the defaults. */
export function pickSettings<T extends object>(schemas: ParameterSchemas, given: object, defaults: T): T {
  const picked: Record<string, unknown> = {};
  for (const [name, schema] of Object.entries(schemas)) {
    const value = Reflect.get(given, name) ?? Reflect.get(defaults, name);
    if (value === undefined) continue;
    const need = needOf(schema, value);
    if (need) throw new IgnError('BAD_SETTING', `${name} must be ${need}, not ${JSON.stringify(value)}`);
    picked[name] = value;
  }
  return picked as T;
}
