export type OnnxData = Float32Array | Int8Array | Int16Array | Int32Array | BigInt64Array;

/** ONNX's numbers for the types of a tensor's elements. */
export const ONNX_TYPES = { float32: 1, int8: 3, int16: 5, int32: 6, int64: 7 } as const;

export interface OnnxPort {
  name: string;
  type: number;
  /** A name stands for a size that the caller chooses, such as the batch's. */
  shape: (number | string)[];
}

export interface OnnxNode {
  op: string;
  inputs: string[];
  output: string;
  /** Whole numbers only. */
  attributes: Record<string, number | number[]>;
}

export interface OnnxConstant {
  name: string;
  shape: number[];
  data: OnnxData;
}

/** An ONNX model of opset 17 in the making. Each method gives the name of the value that it adds. */
export class OnnxGraph {
  readonly inputs: OnnxPort[] = [];
  readonly outputs: OnnxPort[] = [];
  readonly nodes: OnnxNode[] = [];
  readonly constants: OnnxConstant[] = [];

  constructor(
    readonly arch: string,
    /** Says what the inputs and outputs mean. */
    readonly description: string,
    readonly metadata: Record<string, string> = {},
  ) {}

  /** `shape` is that of one position; the batch comes before it. */
  input(name: string, type: keyof typeof ONNX_TYPES, shape: number[]): string {
    this.inputs.push({ name, type: ONNX_TYPES[type], shape: ['batch', ...shape] });
    return name;
  }

  output(name: string, value: string, shape: number[]): void {
    this.nodes.push({ op: 'Identity', inputs: [value], output: name, attributes: {} });
    this.outputs.push({ name, type: ONNX_TYPES.float32, shape: ['batch', ...shape] });
  }

  constant(data: OnnxData, shape = [data.length], name = `constant${this.constants.length}`): string {
    this.constants.push({ name, shape, data });
    return name;
  }

  scalar(value: number): string {
    return this.constant(Float32Array.of(value), []);
  }

  /** As int64, the type of shapes and axes. */
  integers(values: Iterable<number>, shape?: number[]): string {
    return this.constant(BigInt64Array.from([...values], BigInt), shape);
  }

  op(op: string, inputs: string[], attributes: OnnxNode['attributes'] = {}): string {
    const output = `${op}${this.nodes.length}`;
    this.nodes.push({ op, inputs, output, attributes });
    return output;
  }

  /** Keeps the batch, and gives each position this shape. */
  reshape(value: string, ...shape: number[]): string {
    return this.op('Reshape', [value, this.integers([0, ...shape])]);
  }

  slice(value: string, axis: number, start: number, end: number): string {
    return this.op('Slice', [value, ...[start, end, axis].map((number) => this.integers([number]))]);
  }

  sum(value: string, axis: number): string {
    return this.op('ReduceSum', [value, this.integers([axis])], { keepdims: 0 });
  }

  cast(value: string, type: keyof typeof ONNX_TYPES): string {
    return this.op('Cast', [value], { to: ONNX_TYPES[type] });
  }
}
