// Compiles the published schemas ahead of time. Loading ajv and compiling would otherwise be a third of a long check.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

/** Writes dist/validators.cjs, which exports each validator under the SHA-256 of its schema. */
export function precompileSchemas(packageFolder) {
  const require = createRequire(join(packageFolder, 'package.json'));
  const { Ajv2020 } = require('ajv/dist/2020.js');
  const ajv = new Ajv2020({ verbose: true, useDefaults: true, strict: false, code: { source: true } });
  const names = {};
  for (const file of readdirSync(join(packageFolder, 'schemas'))) {
    const schema = JSON.parse(readFileSync(join(packageFolder, 'schemas', file), 'utf8'));
    ajv.addSchema(schema);
    names[createHash('sha256').update(JSON.stringify(schema)).digest('hex')] = schema.$id;
  }
  writeFileSync(join(packageFolder, 'dist/validators.cjs'), require('ajv/dist/standalone')(ajv, names));
}
