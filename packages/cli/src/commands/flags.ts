// A command's flags, arguments and help, from its schema.
import { helpOf, leavesOf, parseFlag, type Leaf, type Option as Schema } from '@ign-train/base/internal';
import { Command, InvalidArgumentError, Option, type ParseOptionsResult } from 'commander';
import { perform, type CommandSpec } from './command.js';

const PLACEHOLDERS = {
  integer: '<n>',
  number: '<x>',
  boolean: '[bool]',
  string: '<text>',
  array: '<x,y,...>',
  object: '<text>',
};

const isList = ({ items }: Schema): boolean => items?.type === 'string';

export const examplesText = (lines: string[]): string =>
  `\nExample:\n${lines.map((line) => `  ign-train ${line}`.trimEnd()).join('\n')}`;

/** In `--data A net`, a flag that takes several words has taken the command's argument too. This gives it back. */
class ListCommand extends Command {
  override parseOptions(words: string[]): ParseOptionsResult {
    const parsed = super.parseOptions(words);
    const lists = this.options.filter(({ variadic }) => variadic);
    const spare = lists.flatMap((flag) => {
      const list: string[] = this.getOptionValue(flag.attributeName()) ?? [];
      return words.flatMap((word, at) =>
        list.includes(word) && !words[at - 1]?.startsWith('-') ? { list, word } : [],
      );
    });
    // The parent has taken the command's name, and the arguments that stand before the first flag.
    const found = this.parent!.args.length - 1 - words.length + parsed.operands.length;
    const missing = this.registeredArguments.filter(({ required }) => required).length - found;
    for (const { list, word } of missing > 0 ? spare.slice(-missing) : []) {
      list.splice(list.lastIndexOf(word), 1);
      parsed.operands.push(word);
    }
    return parsed;
  }
}

/** A list takes several words, unless the command's argument does. It may always be repeated. */
function flagOf({ option, flag }: Leaf, takesSeveral: boolean): Option {
  const { type, path, env, heading, required = false } = option;
  const { placeholder = path ? '<path>' : option.enum ? '<name>' : PLACEHOLDERS[isList(option) ? 'string' : type] } =
    option;
  const value = isList(option) && takesSeveral ? placeholder.replace('>', '...>') : placeholder;
  const notes = `${isList(option) && !takesSeveral ? '; may be repeated' : ''}${env ? ` (env: ${env})` : ''}`;
  const made = new Option(`--${flag} ${value}`.trim(), helpOf(option) + notes).makeOptionMandatory(
    required && option.default === undefined,
  );
  if (heading) made.helpGroup(heading);
  if (!value) return made;
  return made.argParser((text, earlier) => {
    try {
      return parseFlag(option, text, earlier);
    } catch (error) {
      throw new InvalidArgumentError((error as Error).message);
    }
  });
}

export function commandOf(spec: CommandSpec, parent: Command): Command {
  const command = new ListCommand(spec.name.split(' ').at(-1)).copyInheritedSettings(parent).description(spec.summary);
  const leaves = leavesOf(spec.options);
  const positional = leaves.filter(({ option }) => option.argument);
  const takesSeveral = !positional.some(({ option }) => isList(option));
  const readers = new Map<string, () => unknown>();
  for (const [at, { option, place }] of positional.entries()) {
    const name = `${option.placeholder?.slice(1, -1) ?? place.at(-1)}${isList(option) ? '...' : ''}`;
    command.argument(option.required ? `<${name}>` : `[${name}]`, helpOf(option));
    readers.set(String(place), () => (at < command.args.length ? command.processedArgs[at] : undefined));
  }
  for (const leaf of leaves.filter(({ option, flag }) => flag && !option.argument)) {
    const flag = flagOf(leaf, takesSeveral);
    command.addOption(flag);
    readers.set(String(leaf.place), () => command.getOptionValue(flag.attributeName()));
  }
  const notes = spec.notes ? `\n${spec.notes}\n` : '';
  return command
    .addHelpText('after', notes + examplesText(spec.examples.map((line) => `${spec.name} ${line}`)))
    .action(() =>
      perform(spec, ({ place }) => readers.get(String(place))?.(), Boolean(command.optsWithGlobals().json)),
    );
}
