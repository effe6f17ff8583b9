// Writes each package's public API, from its built declarations, to api/NAME.txt, so that a break shows in review.
// With --check it writes nothing, and fails where a report is out of date.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });

/** Sorted and without comments or private members, so that only a change of the API changes it. */
function reportOf(path) {
  const file = ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest);
  const print = (node) => printer.printNode(ts.EmitHint.Unspecified, node, file);
  const parts = file.statements.map((statement) =>
    ts.isExportDeclaration(statement)
      ? print(statement).replace(/(?<=[{,]) /g, '\n    ')
      : print(statement).replace(/^ +(private (?!constructor)|#private).*\n/gm, ''),
  );
  return `${parts.sort().join('\n')}\n`;
}

mkdirSync('api', { recursive: true });
for (const name of readdirSync('packages')) {
  const [path, report] = [`api/${name}.txt`, reportOf(`packages/${name}/dist/index.d.ts`)];
  if (!process.argv.includes('--check')) writeFileSync(path, report);
  else if (!existsSync(path) || readFileSync(path, 'utf8') !== report) {
    console.error(`${path} is out of date. If the change of the API is meant, run: npm run api`);
    process.exitCode = 1;
  }
}
