// Compiles the published schemas ahead of time. Loading ajv and compiling would otherwise be a third of a long check.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

/** Writes dist/validators.cjs, which exports each validator under the SHA-256 of its schema. */
export function precompileSchemas(packageFolder) {
  const folder = join(packageFolder, 'schemas');
  const schemas = readdirSync(folder).map((file) => JSON.parse(readFileSync(join(folder, file), 'utf8')));
  const digestOf = (schema) => createHash('sha256').update(JSON.stringify(schema)).digest('hex');
  const out = join(packageFolder, 'dist/validators.cjs');
  const stamp = `// ${digestOf(schemas)}\n`;
  if (existsSync(out) && readFileSync(out, 'utf8').startsWith(stamp)) return;
  const require = createRequire(join(packageFolder, 'package.json'));
  const { Ajv2020 } = require('ajv/dist/2020.js');
  const ajv = new Ajv2020({ schemas, verbose: true, useDefaults: true, strict: false, code: { source: true } });
  const names = Object.fromEntries(schemas.map((schema) => [digestOf(schema), schema.$id]));
  writeFileSync(out, stamp + require('ajv/dist/standalone')(ajv, names));
}
