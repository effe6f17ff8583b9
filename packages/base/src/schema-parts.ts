// Short names for the pieces that our JSON Schemas repeat.

export type Schema = Record<string, unknown>;

export const text: Schema = { type: 'string', minLength: 1, maxLength: 1000 };
export const count: Schema = { type: 'integer', minimum: 0 };
export const flag: Schema = { type: 'boolean' };
export const digest: Schema = { type: 'string', pattern: '^[0-9a-f]{64}$' };
export const openObject: Schema = { type: 'object' };

export const oneOf = (...values: string[]): Schema => ({ enum: values });
export const listOf = (items: Schema, more: Schema = {}): Schema => ({ type: 'array', items, ...more });

/** An object that allows no other keys. */
export function record(required: Record<string, Schema>, optional: Record<string, Schema> = {}): Schema {
  return {
    type: 'object',
    properties: { ...required, ...optional },
    required: Object.keys(required),
    additionalProperties: false,
  };
}

export function published(id: string, title: string, schema: Schema): Schema {
  return { $schema: 'https://json-schema.org/draft/2020-12/schema', $id: id, title, ...schema };
}
