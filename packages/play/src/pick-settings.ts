import { checkValue, type Options } from '@ign-train/base/internal';

/** Picks the settings that `schemas` names from `given`, checks them, and fills in the defaults. */
export function pickSettings<T extends object>(schemas: Options, given: object, defaults: T): T {
  const picked: Record<string, unknown> = {};
  for (const [name, schema] of Object.entries(schemas)) {
    const value = Reflect.get(given, name) ?? Reflect.get(defaults, name);
    if (value !== undefined) picked[name] = checkValue({ ...schema, code: 'BAD_SETTING' }, value, name);
  }
  return picked as T;
}
