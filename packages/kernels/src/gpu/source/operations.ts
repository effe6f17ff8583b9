// C for each operation after the first dense layer, forward and back. `operations.ts` of the package says what each does.
// A pass is a loop that all of a chunk's threads share, and a barrier follows it.
import type { PlannedOperation } from '../../nnue/plan.js';
import { doubleLiteral, floatLiteral } from './stage.js';

/** An operation's numbers, as C expressions for the one at an index. */
export interface Operand {
  size: number;
  bits(index?: string): string;
  /** In its own type. */
  value(index?: string): string;
  real(index?: string): string;
  gradient(index?: string): string;
  /** A statement, which also clears the gradient there. */
  set(value: string, index?: string): string;
  setGradient(value: string, index?: string): string;
  addGradient(value: string, index?: string): string;
}

export interface Passes {
  forward: string[];
  backward: string[];
}

/** `mine` points at the lane's first unit. */
export function operandAt(first: number, { size, isFloat }: PlannedOperation): Operand {
  const bits = (index = 'i'): string => `mine[(${first} + ${index}) * CHUNK]`;
  const gradientBits = (index = 'i'): string => bits(`UNIT_COUNT + ${index}`);
  const gradient = (index?: string): string => `asFloat(${gradientBits(index)})`;
  const setGradient = (value: string, index?: string): string => `${gradientBits(index)} = asInt(${value});`;
  return {
    size,
    bits,
    gradient,
    setGradient,
    value: (index) => (isFloat ? `asFloat(${bits(index)})` : bits(index)),
    real: (index) => (isFloat ? `asFloat(${bits(index)})` : `(float)${bits(index)}`),
    set: (value, index) => `${bits(index)} = ${isFloat ? `asInt(${value})` : value}; ${gradientBits(index)} = 0;`,
    addGradient: (value, index) => setGradient(`${gradient(index)} + (${value})`, index),
  };
}

/** The teams share each `i` below `count`. */
export const each = (count: number, body: string): string => `
  UNROLL_BY(4) for (int turn = 0; turn < (${count} + TEAMS - 1) / TEAMS; turn++) {
    const int i = turn * TEAMS + team;
    if (${count} % TEAMS == 0 || i < ${count}) { ${body} }
  }`;

/** The product in doubles, rounded once. A float product is the same wherever the factor is a float. */
export function times(value: string, factor: number): string {
  if (factor === 1) return value;
  if (Math.fround(factor) === factor) return `${value} * ${floatLiteral(factor)}`;
  return `(float)((double)${value} * ${doubleLiteral(factor)})`;
}

type Elementwise = Exclude<PlannedOperation, { kind: 'dense' | 'psqt' }>;

export function elementwisePasses(operation: Elementwise, y: Operand, operands: Operand[]): Passes {
  const { size, isFloat } = operation;
  const x = operands[operation.from];
  const shift = 'shift' in operation ? operation.shift : 0;
  const slope = 2 ** -shift;
  const smallShift = Math.min(shift, 31);
  const limit = 'max' in operation ? operation.max : 0;
  const max = isFloat ? floatLiteral(Math.min(limit, 3.4028234e38)) : `${Math.trunc(Math.min(limit, 2 ** 31 - 1))}`;
  const product = (a: string, b: string): string => (isFloat ? `${a} * ${b}` : `((Wide)${a} * ${b} >> ${shift})`);
  const passing = (forward: string, backward: string): Passes => ({
    forward: [each(size, forward)],
    backward: [each(size, backward)],
  });

  switch (operation.kind) {
    case 'clip':
      return passing(
        y.set(isFloat ? `within(${x.value()}, 0.0f, ${max})` : `bounded(${x.value()} >> ${smallShift}, 0, ${max})`),
        x.addGradient(`${x.value()} > 0 && ${y.value()} < ${max} ? ${times(y.gradient(), slope)} : 0.0f`),
      );
    case 'square':
      return passing(
        `const ${isFloat ? 'float' : 'Wide'} square = ${product(x.value(), x.value())};
        ${y.set(`square < ${max} ? (${isFloat ? 'float' : 'int'})square : ${max}`)}`,
        x.addGradient(`${y.value()} < ${max} ? ${times(`${y.gradient()} * ${x.real()}`, 2 * slope)} : 0.0f`),
      );
    case 'pairwise': {
      const half = size / operation.parts;
      const factors = `const int a = i + i / ${half} * ${half}, b = a + ${half};`;
      const passTo = (own: string, partner: string): string =>
        x.addGradient(times(`${y.gradient()} * ${x.real(partner)}`, slope), own);
      return passing(
        factors + y.set(`${isFloat ? '' : '(int)'}${product(x.value('a'), x.value('b'))}`),
        factors + passTo('a', 'b') + passTo('b', 'a'),
      );
    }
    case 'hardSwish': {
      const gate = `const float x = ${x.value()}, sixth = x * ${floatLiteral(1 / 6)}, gate = within(sixth + 0.5f, 0.0f, 1.0f);`;
      return passing(
        gate + y.set('x * gate'),
        gate + x.addGradient(`${y.gradient()} * (gate > 0.0f && gate < 1.0f ? gate + sixth : gate)`),
      );
    }
    case 'rescale': {
      const { multiply, divide } = operation;
      return passing(
        y.set(`rescaled(${x.value()}, ${doubleLiteral(multiply)}, ${doubleLiteral(divide)}) >> ${smallShift}`),
        x.addGradient(times(y.gradient(), (multiply / divide) * slope)),
      );
    }
    case 'toFloat':
      return passing(
        y.set(`${x.real()} * ${floatLiteral(operation.factor)}`),
        x.addGradient(times(y.gradient(), operation.factor)),
      );
    case 'slice':
      return { forward: [], backward: [] };
    // The two operands may overlap, so each has its own pass back.
    case 'concat': {
      const other = operands[operation.other];
      const after = `${x.size} + i`;
      return {
        forward: [each(x.size, y.set(x.value())) + each(other.size, y.set(other.value(), after))],
        backward: [each(x.size, x.addGradient(y.gradient())), each(other.size, other.addGradient(y.gradient(after)))],
      };
    }
    case 'add': {
      const other = operands[operation.other];
      const sign = operation.sign < 0 ? '-' : '+';
      const sum = isFloat
        ? `${x.value()} ${sign} ${other.value()}`
        : `(int)((uint)${x.value()} ${sign} (uint)${other.value()})`;
      return {
        forward: [each(size, y.set(sum))],
        backward: [each(size, x.addGradient(y.gradient())), each(size, other.addGradient(sign + y.gradient()))],
      };
    }
  }
}
