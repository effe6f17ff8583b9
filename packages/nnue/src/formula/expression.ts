// The arithmetic in which a description states its engine's formula. It is parsed here, and never run as code.
import { didYouMean } from '@ign-train/base/portable';
import { refuse } from '../description/limits.js';

/** With `asTheEngine`, whole numbers are divided and shifted as in C. Without it nothing is rounded. */
export type Expression<Name extends string> = (values: Record<Name, number>, asTheEngine?: boolean) => number;

interface Term<Name extends string> {
  at: Expression<Name>;
  /** As in C, a number with a decimal point makes whatever it touches real. */
  isReal: boolean;
}

const OPERATORS: Record<string, (a: number, b: number, isWhole: boolean) => number> = {
  '>>': (a, b, isWhole) => (isWhole ? Math.floor(a / 2 ** b) : a / 2 ** b),
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b, isWhole) => (isWhole ? Math.trunc(a / b) : a / b),
};
/** The loosest first. */
const PRECEDENCE = [['>>'], ['+', '-'], ['*', '/']];

const FUNCTIONS = new Map<string, { count: number; call(...numbers: number[]): number }>([
  ['min', { count: 2, call: Math.min }],
  ['max', { count: 2, call: Math.max }],
  ['clamp', { count: 3, call: (x, low, high) => Math.max(low, Math.min(high, x)) }],
  ['cubic', { count: 5, call: (x, a, b, c, d) => ((a * x + b) * x + c) * x + d }],
]);

/** `key` is where the description has it. */
export function parseExpression<Name extends string>(
  key: string,
  text: string,
  names: readonly Name[],
): Expression<Name> {
  const tokens = text.match(/\d+(?:\.\d+)?|[a-z_]\w*|>>|\S/gi) ?? ([] as string[]);
  let next = 0;

  function unexpected(need: string): never {
    return refuse(key, `has ${next < tokens.length ? `"${tokens[next]}"` : 'its end'} where it needs ${need}`);
  }
  function take(token: string): boolean {
    if (tokens[next] !== token) return false;
    next++;
    return true;
  }
  function closed<T>(inner: T): T {
    return take(')') ? inner : unexpected('")"');
  }

  function call(name: string): Term<Name> {
    const { count, call } = FUNCTIONS.get(name)!;
    const terms = [take('(') ? operation() : unexpected('"("')];
    while (take(',')) terms.push(operation());
    if (terms.length !== count) refuse(key, `gives ${name} ${terms.length} numbers, but it takes ${count}`);
    return closed({
      at: (values, asTheEngine) => call(...terms.map((term) => term.at(values, asTheEngine))),
      isReal: terms.some((term) => term.isReal),
    });
  }

  function operand(): Term<Name> {
    if (take('(')) return closed(operation());
    if (take('-')) {
      const { at, isReal } = operand();
      return { at: (values, asTheEngine) => -at(values, asTheEngine), isReal };
    }
    if (!/^\w/.test(tokens[next] ?? '')) unexpected('a number or a name');
    const token = tokens[next++];
    const number = Number(token);
    if (/^\d/.test(token)) return { at: () => number, isReal: token.includes('.') };
    if (FUNCTIONS.has(token)) return call(token);
    if (names.includes(token as Name)) return { at: (values) => values[token as Name], isReal: false };
    return refuse(key, `names "${token}"${didYouMean(token, names) || `; it can use ${names.join(', ')}`}`);
  }

  function operation(level = 0): Term<Name> {
    if (level === PRECEDENCE.length) return operand();
    let term = operation(level + 1);
    while (PRECEDENCE[level].includes(tokens[next])) {
      const operate = OPERATORS[tokens[next++]];
      const left = term;
      const right = operation(level + 1);
      const isReal = left.isReal || right.isReal;
      const at: Expression<Name> = (values, asTheEngine = false) =>
        operate(left.at(values, asTheEngine), right.at(values, asTheEngine), asTheEngine && !isReal);
      term = { at, isReal };
    }
    return term;
  }

  const { at } = operation();
  return next < tokens.length ? unexpected('an operator') : at;
}
