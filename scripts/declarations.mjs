// Writes declaration files with the compiler itself.
import { existsSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import ts from 'typescript';

/** A program over the sources of these entry points, with the project's compiler options. */
function programOf(root, entries, options = {}) {
  const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), ts.sys.readFile);
  const parsed = ts.parseJsonConfigFileContent(config, ts.sys, root);
  return ts.createProgram(entries, { ...parsed.options, incremental: false, ...options });
}

/** Writes dist/**.d.ts for the entry points of the packages in `folders`, and for the files that their types reach. */
export function writeDeclarations(root, folders) {
  const waiting = new Set(
    folders
      .flatMap((folder) =>
        ['index.ts', 'internal.ts', 'portable.ts', 'web.ts'].map((file) => join(folder, 'src', file)),
      )
      .filter(existsSync),
  );
  const options = { noEmit: false, noCheck: true, declaration: true, emitDeclarationOnly: true };
  const program = programOf(root, [...waiting], options);
  for (const source of waiting) {
    const folder = folders.find((folder) => source.startsWith(folder + sep));
    const { diagnostics } = program.emit(program.getSourceFile(source), (_, text) => {
      const inPackage = source.slice(join(folder, 'src').length);
      ts.sys.writeFile(join(folder, 'dist', inPackage.replace(/\.ts$/, '.d.ts')), text);
      for (const { fileName } of ts.preProcessFile(text).importedFiles) {
        if (!fileName.startsWith('.')) continue;
        const reached = resolve(source, '..', fileName.replace(/\.js$/, '.ts'));
        if (!reached.startsWith(folder + sep))
          throw new Error(`${source} reaches ${reached} by its path; export the type from its package`);
        waiting.add(reached);
      }
    });
    for (const { messageText } of diagnostics)
      throw new Error(`${source}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`);
  }
}
