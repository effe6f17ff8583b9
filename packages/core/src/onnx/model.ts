// ONNX files, through the format's own protobuf definitions.
import { IgnError } from '@ign-train/base';
import type { ValueInfoProto } from 'onnx-buf';
import { ONNX_TYPES, type OnnxData, type OnnxGraph, type OnnxPort } from './graph.js';

const IR_VERSION = 8n;
const OPSET = 17n;
/** Of the inputs and outputs that our models have. */
const LAYOUT_VERSION = '1';
const ONE_INTEGER = 2;
const INTEGERS = 7;
const EXTERNAL = 1;

export interface OnnxModel {
  /** Absent in a model from another trainer. */
  arch?: string;
  metadata: Record<string, string>;
  inputs: OnnxPort[];
  outputs: OnnxPort[];
  /** A copy of a float32 constant. */
  floats(name: string): Float32Array | undefined;
}

const libraries = (): Promise<[typeof import('@bufbuild/protobuf'), typeof import('onnx-buf')]> =>
  Promise.all([import('@bufbuild/protobuf'), import('onnx-buf')]);

function typeOf(data: OnnxData): number {
  if (data instanceof Float32Array) return ONNX_TYPES.float32;
  return ONNX_TYPES[`int${8 * data.BYTES_PER_ELEMENT}` as keyof typeof ONNX_TYPES];
}

export async function encodeOnnx(graph: OnnxGraph): Promise<Uint8Array> {
  const [{ create, toBinary }, onnx] = await libraries();
  const port = ({ name, type, shape }: OnnxPort): ValueInfoProto => {
    const dim = shape.map((size) => ({
      value:
        typeof size === 'string'
          ? { case: 'dimParam' as const, value: size }
          : { case: 'dimValue' as const, value: BigInt(size) },
    }));
    const value = { case: 'tensorType' as const, value: { elemType: type, shape: { dim } } };
    return create(onnx.ValueInfoProtoSchema, { name, type: { value } });
  };
  const metadata = { arch: graph.arch, version: LAYOUT_VERSION, ...graph.metadata };
  const model = create(onnx.ModelProtoSchema, {
    irVersion: IR_VERSION,
    opsetImport: [{ version: OPSET }],
    producerName: 'ign-train',
    docString: graph.description,
    metadataProps: Object.entries(metadata).map(([key, value]) => ({ key, value })),
    graph: {
      name: graph.arch,
      input: graph.inputs.map(port),
      output: graph.outputs.map(port),
      node: graph.nodes.map(({ op, inputs, output, attributes }) => ({
        opType: op,
        input: inputs,
        output: [output],
        attribute: Object.entries(attributes).map(([name, value]) =>
          Array.isArray(value)
            ? { name, type: INTEGERS, ints: value.map(BigInt) }
            : { name, type: ONE_INTEGER, i: BigInt(value) },
        ),
      })),
      initializer: graph.constants.map(({ name, shape, data }) => ({
        name,
        dims: shape.map(BigInt),
        dataType: typeOf(data),
        rawData: new Uint8Array(data.buffer as ArrayBuffer, data.byteOffset, data.byteLength),
      })),
    },
  });
  return toBinary(onnx.ModelProtoSchema, model);
}

/** ONNX has no magic number, but every writer begins with the version of the format, and then a later field. */
export function resemblesOnnx(bytes: Uint8Array, path: string): boolean {
  const isNextField = [0x12, 0x1a, 0x22, 0x28, 0x32, 0x3a].includes(bytes[2]);
  return /\.onnx$/i.test(path) || (bytes[0] === 8 && bytes[1] >= 3 && bytes[1] < 32 && isNextField);
}

const describePorts = (ports: OnnxPort[]): string =>
  ports.map(({ name, shape }) => `${name} [${shape.join(', ')}]`).join(' and ') || 'nothing';

/** Fields for `net info`. */
export function describeOnnx({ inputs, outputs }: OnnxModel): { format: string; inputs: string; outputs: string } {
  return { format: 'onnx', inputs: describePorts(inputs), outputs: describePorts(outputs) };
}

function portOf({ name, type }: ValueInfoProto): OnnxPort {
  const tensor = type?.value.case === 'tensorType' ? type.value.value : undefined;
  const shape = tensor?.shape?.dim.map(({ value }) => (value.case === 'dimValue' ? Number(value.value) : 'batch'));
  return { name, type: tensor?.elemType ?? 0, shape: shape ?? [] };
}

/** A tensor may stand in an initializer, an attribute, a subgraph or a function, so every message is searched. */
function namesOtherFiles(value: unknown): boolean {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return false;
  if ('dataLocation' in value && value.dataLocation === EXTERNAL) return true;
  return (Array.isArray(value) ? value : Object.values(value)).some(namesOtherFiles);
}

/** `path` is for messages. */
export async function decodeOnnx(bytes: Uint8Array, path: string): Promise<OnnxModel> {
  const [{ fromBinary }, onnx] = await libraries();
  const refuse = (cause: string): never => {
    throw new IgnError('BAD_NET', `${path}: ${cause}`);
  };
  const damaged = (cause: string): never =>
    refuse(`not a whole ONNX model (${cause}); copy it again, or export it again from its checkpoint`);
  let model;
  try {
    model = fromBinary(onnx.ModelProtoSchema, bytes);
  } catch (error) {
    return damaged((error as Error).message);
  }
  const graph = model.graph ?? damaged('it has no graph');
  if (model.opsetImport.length === 0) damaged('it names no opset');
  // The digest of the file would not cover them.
  if (namesOtherFiles(model)) refuse('its weights are in other files; save the model as one file');
  const metadata = Object.fromEntries(model.metadataProps.map(({ key, value }) => [key, value]));
  const isOurs = model.producerName === 'ign-train';
  if (isOurs && !metadata.version) damaged('its metadata is missing');
  if (isOurs && metadata.version !== LAYOUT_VERSION) refuse(`version ${metadata.version} needs a newer ign-train`);
  const constants = new Map(graph.initializer.map((tensor) => [tensor.name, tensor]));
  return {
    arch: isOurs ? metadata.arch : undefined,
    metadata,
    inputs: graph.input.filter(({ name }) => !constants.has(name)).map(portOf),
    outputs: graph.output.map(portOf),
    floats(name) {
      const { dataType, rawData } = constants.get(name) ?? {};
      if (dataType !== ONNX_TYPES.float32 || rawData!.length % 4 !== 0) return undefined;
      return new Float32Array(new Uint8Array(rawData!).buffer);
    },
  };
}
