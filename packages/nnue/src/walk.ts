import type { Operation } from '@ign-train/kernels/internal';

/** `at` is the operation's place in the list. */
type Read<One, Value> = (operation: One, at: number, x: Value, other: Value) => Value;

/** One way to read a net: as numbers, as an ONNX graph or as C. */
export type Reading<Value> = {
  [Kind in Operation['kind']]: Read<Extract<Operation, { kind: Kind }>, Value>;
};

/** The forward pass. Gives what each operation gave; the last is `raw`. */
export function walk<Value>(operations: readonly Operation[], reading: Reading<Value>): Value[] {
  const values: Value[] = [];
  operations.forEach((operation, at) => {
    const { from = 0, other = 0 } = operation as { from?: number; other?: number };
    const read = reading[operation.kind] as Read<Operation, Value>;
    values.push(read(operation, at, values[from], values[other]));
  });
  return values;
}
