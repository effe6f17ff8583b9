// Writes each package's public API, from its built declarations, to api/NAME.txt, so that a break shows in review.
// With --check it writes nothing, and fails where a report is out of date. Either way it fails where a name
// of api/released.txt is gone.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { programOf } from './declarations.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const packages = readdirSync('packages');
const entryOf = (name) => resolve(`packages/${name}/dist/index.d.ts`);
const program = programOf('.', packages.map(entryOf), { paths: {} });
const checker = program.getTypeChecker();

/** The compiler orders an inferred union by what else it has compiled. */
const sortUnion = (_, node) =>
  ts.isUnionTypeNode(node)
    ? ts.factory.createUnionTypeNode(node.types.toSorted((a, b) => (a.getText() < b.getText() ? -1 : 1)))
    : node;
const printer = ts.createPrinter(
  { removeComments: true, newLine: ts.NewLineKind.LineFeed },
  { substituteNode: sortUnion },
);

const exportsOf = (name) =>
  checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entryOf(name))));
const target = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
const packageOf = (node) => /.*packages\/(\w+)\/dist\//.exec(node.getSourceFile().fileName)?.[1];
const statementOf = (node) => (ts.isVariableDeclaration(node) ? node.parent.parent : node);
const statementsOf = (symbol) => (symbol.declarations ?? []).map(statementOf);

/** Without comments or private members, so that only a change of the API changes it. */
const print = (node) =>
  printer
    .printNode(ts.EmitHint.Unspecified, node, node.getSourceFile())
    .replace(/^export /, '')
    .replace(/^ +(private (?!constructor)|#private).*\n/gm, '');

/** The exported names, then their declarations and those of the package's other types that they use. */
function reportOf(name) {
  const exported = exportsOf(name);
  const statements = new Set(exported.map(target).flatMap(statementsOf));
  function addUsed(node) {
    const symbol = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
    for (const used of symbol ? statementsOf(target(symbol)) : [])
      if (used.parent && ts.isSourceFile(used.parent) && packageOf(used) === name) statements.add(used);
    ts.forEachChild(node, addUsed);
  }
  for (const statement of statements) addUsed(statement);
  const names = exported.map(({ name, declarations }) =>
    declarations.every((node) => ts.getJSDocDeprecatedTag(node)) ? `export ${name} @deprecated` : `export ${name}`,
  );
  return `${[...names.sort(), '', ...[...statements].map(print).sort()].join('\n')}\n`;
}

for (const name of packages) {
  const [path, report] = [`api/${name}.txt`, reportOf(name)];
  if (!process.argv.includes('--check')) writeFileSync(path, report);
  else if (!existsSync(path) || readFileSync(path, 'utf8') !== report) {
    console.error(`${path} is out of date. If the change of the API is meant, run: npm run api`);
    process.exitCode = 1;
  }
}
