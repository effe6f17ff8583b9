import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ERROR_CODES } from '@ign-train/base/internal';
import type { Command } from 'commander';
import { repository } from 'test-support';
import { expect, test } from 'vitest';
import { createProgram } from '../src/program.js';
import { recipeSchema } from '../src/recipe/schema.js';

const read = (...path: string[]) => readFileSync(join(repository, ...path), 'utf8');
const packages = readdirSync(join(repository, 'packages'));

const withDescendants = (command: Command): Command[] => [command, ...command.commands.flatMap(withDescendants)];
const fullName = (command: Command): string =>
  command.parent ? `${fullName(command.parent)} ${command.name()}` : command.name();

function helpOf(command: Command): string {
  let text = '';
  command.configureHelp({ helpWidth: 116 }).configureOutput({ writeOut: (part) => (text += part) });
  command.outputHelp();
  return text;
}

const commands = withDescendants(createProgram());

test.each(commands.map(fullName))('the help of "%s" has an example that parses', async (name) => {
  const help = helpOf(commands.find((command) => fullName(command) === name)!);
  const examples = help.split('\nExample:\n')[1]?.match(/(?<=^ {2})ign-train .*/gm) ?? [];
  expect(examples.filter((line) => line.startsWith(name))).not.toEqual([]);
  for (const line of examples) {
    const program = createProgram();
    for (const command of withDescendants(program)) if (command.commands.length === 0) command.action(() => {});
    const words = line.split(/ [>|#] /)[0].match(/"[^"]*"|'[^']*'|\S+/g)!;
    await program.parseAsync(
      words.slice(1).map((word) => word.replace(/^["']|["']$/g, '')),
      { from: 'user' },
    );
  }
});

test('docs/commands.md is the help of every command (refresh it with npm run docs)', async () => {
  const [introduction] = read('docs/commands.md').split(/^(?=## ign-train$)/m);
  const sections = commands
    .filter((command) => !command.parent || command.commands.length === 0)
    .map((command) => `## ${fullName(command)}\n\n\`\`\`text\n${helpOf(command)}\`\`\`\n`);
  await expect(introduction + sections.join('\n')).toMatchFileSnapshot(join(repository, 'docs/commands.md'));
});

test('the published schema of recipes is the one in use (refresh it with npm run docs)', async () => {
  await expect(`${JSON.stringify(recipeSchema, null, 2)}\n`).toMatchFileSnapshot('../schemas/recipe.v3.json');
});

test('docs/errors.md lists every error code, and no other', () => {
  const notOurs =
    /^(LOGICAL_|BOUND_|CL_|GLOBAL_BARRIER|IGN_TRAIN_|ERR_|CONSTANT_VALUE|DUPLICATE_KEY|MULTIPLE_DOCS|MODULE_NOT_FOUND)/;
  const inSource = packages.flatMap((name) =>
    readdirSync(join(repository, 'packages', name, 'src'), { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.ts') && file !== 'error-codes.ts')
      .flatMap((file) => {
        const code = read('packages', name, 'src', file);
        return code.match(/(?<=')[A-Z]+(_[A-Z]+)+(?=')|(?<=(IgnError\(\s*|\?\? \[)')[A-Z]+(?=')/g) ?? [];
      }),
  );
  const documented = read('docs/errors.md').match(/(?<=^\| `)[A-Z_]+/gm)!;
  expect(documented.sort()).toEqual(ERROR_CODES.toSorted());
  expect(documented.sort()).toEqual([...new Set(inSource.filter((code) => !notOurs.test(code)))].sort());
});

test("the root package, which a git install gives, has every package's outside dependencies", () => {
  const outside = packages
    .flatMap((name) => Object.entries<string>(JSON.parse(read('packages', name, 'package.json')).dependencies))
    .filter(([, range]) => !range.startsWith('workspace:'));
  expect(JSON.parse(read('package.json')).dependencies).toEqual(Object.fromEntries(outside));
});
