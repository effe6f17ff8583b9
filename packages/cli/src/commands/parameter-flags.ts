// A flag for each training parameter, from its schema.
import type { GivenParameters, ParameterSchema, ParameterSchemas } from '@ign-train/core';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { count, decimal } from './support.js';

function yesOrNo(text: string): boolean {
  if (/^(true|yes|on|1)$/i.test(text)) return true;
  if (/^(false|no|off|0)$/i.test(text)) return false;
  throw new InvalidArgumentError('Expected true or false.');
}

const readers: Record<ParameterSchema['type'], [placeholder: string, read: (text: string) => unknown]> = {
  integer: ['<n>', count],
  number: ['<x>', decimal],
  boolean: ['[bool]', yesOrNo],
  string: ['<name>', (text) => text.toLowerCase()],
  array: ['<x,y,...>', (text) => text.split(',').map(decimal)],
};

export function addParameterFlags(command: Command, schemas: ParameterSchemas, heading: string): void {
  for (const [name, { type, description, enum: choices }] of Object.entries(schemas)) {
    const flag = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    const [placeholder, read] = readers[type];
    if (command.options.some((option) => option.attributeName() === name)) continue;
    const help = Array.isArray(choices) ? `${description}: ${choices.join(', ')}` : description;
    command.addOption(new Option(`--${flag} ${placeholder}`, help).argParser(read).helpGroup(heading));
  }
}

export function parametersFrom(flags: object, schemas: ParameterSchemas): GivenParameters {
  return Object.fromEntries(Object.entries(flags).filter(([name]) => Object.hasOwn(schemas, name)));
}
