// The part of this package that needs nothing of Node, for its siblings' /web entry points. It may change in any release.
export { loadZstd, ZstdStream } from './data/files/zstd.js';
export { decodeOnnx, describeOnnx, resemblesOnnx, type OnnxModel } from './onnx/model.js';
export { ONNX_TYPES, OnnxGraph, type OnnxPort } from './onnx/graph.js';
export { Random } from './random.js';
