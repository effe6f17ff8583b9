// The flags that generate, audit, rescore, match and ladder share.
import { formatCount } from '@ign-train/base';
import type { ParameterSchemas } from '@ign-train/core';
import { InvalidArgumentError, type Command } from 'commander';
import type { EngineChoice } from '../play/engine.js';
import { addParameterFlags } from './parameter-flags.js';
import { decimal, positiveCount } from './support.js';

const MAX_THREADS = 1024;

export interface EngineFlags extends Omit<EngineChoice, 'options'> {
  option?: Record<string, string>;
  threads?: number;
}

export function engineOption(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^\s*([^=]*[^=\s])\s*=(.*)$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Expected NAME=VALUE, such as Hash=64.');
  return { ...earlier, [name]: value };
}

function seconds(text: string): number {
  if (decimal(text) <= 0) throw new InvalidArgumentError('Expected more than 0 seconds.');
  return decimal(text);
}

function threadCount(text: string): number {
  if (positiveCount(text) > MAX_THREADS) throw new InvalidArgumentError(`Expected at most ${MAX_THREADS}.`);
  return positiveCount(text);
}

export function withEngine(command: Command): Command {
  return command
    .requiredOption('--engine <path>', 'a UCI engine, or builtin')
    .option('--net <file>', 'the net for the engine to load, or the one that it embeds')
    .option('--option <name=value>', 'a UCI option; may be repeated', engineOption)
    .option('--threads <count>', 'engines that play at once (default: one for each core)', threadCount)
    .option('--timeout <seconds>', 'the longest wait for an answer (default: 10, more for deep searches)', seconds);
}

export function engineChoice({ engine, net, option, timeout }: EngineFlags): EngineChoice {
  return { engine, net, options: option, timeout };
}

/** Adds a flag for each setting. The library fills in the defaults, which are only shown here. */
export function withSettings(
  command: Command,
  schemas: ParameterSchemas,
  defaults: (hasBook: boolean) => object = () => ({}),
): Command {
  const described = Object.entries(schemas).map(([name, schema]) => {
    const [usual, withBook] = [false, true].map((hasBook) => Reflect.get(defaults(hasBook), name));
    const note = `${usual}${withBook === usual ? '' : `, or ${withBook} with a book`}`;
    return [
      name,
      usual === undefined ? schema : { ...schema, description: `${schema.description} (default: ${note})` },
    ];
  });
  addParameterFlags(command, Object.fromEntries(described), 'Play:');
  return command;
}

/** `12k early, 40 mate`, leaving out what did not happen. */
export function listCounts(counts: object): string {
  const entries = Object.entries(counts).filter(([, number]) => number > 0);
  return entries.map(([label, number]) => `${formatCount(number)} ${label}`).join(', ') || 'none';
}
