// Reads a plan from TypeScript, and refuses any that would lead the loops out of their memory.
#pragma once

#include <algorithm>

#include "../binding.h"
#include "interface.h"

namespace nnue_plan {

// The place of a field's text among `names`.
template <class Choice>
Choice readChoice(const Fields& fields, const char* name, std::initializer_list<const char*> names) {
  const auto found = std::find(names.begin(), names.end(), fields.text(name));
  require(found != names.end(), std::string(name) + " is out of range");
  return Choice(found - names.begin());
}

inline std::vector<Fields> readList(const Fields& fields, const char* name, uint32_t fewest, uint32_t most) {
  const Napi::Value value = fields[name];
  const uint32_t length = value.IsArray() ? value.As<Napi::Array>().Length() : most + 1;
  require(length >= fewest && length <= most, std::string("wrong number of ") + name);
  std::vector<Fields> list;
  for (uint32_t i = 0; i < length; i++) list.emplace_back(value.As<Napi::Array>().Get(i));
  return list;
}

inline NnueActivation readActivation(const Fields& fields) {
  NnueActivation activation;
  activation.kind = readChoice<NnueActivationKind>(fields, "kind", {"clipped", "pairwise", "squared"});
  activation.shift = fields.integer("shift", 0, 15);
  activation.ceiling = fields.integer("ceiling", 1, 255);
  activation.openBelow = fields.integer("openBelow", 1, 255);
  activation.productShift = fields.integer("productShift", 0, 15);
  activation.productMax = fields.integer("productMax", 0, 65535);
  activation.bits = fields.integer("bits", 7, 16);
  activation.gradientShift = fields.integer("gradientShift", 0, 30);
  activation.isFused = fields.flag("isFused");
  require(!activation.isFused || activation.kind == NnueActivationKind::squared, "wrong activation for a fused layer");
  return activation;
}

inline NnueLayer readLayer(const Fields& fields) {
  NnueLayer layer;
  layer.inputs = fields.integer("inputs", 32, 8192, 32);
  layer.outputs = fields.integer("outputs", 1, kMaxOutputs);
  layer.arithmetic = readChoice<NnueArithmetic>(fields, "arithmetic", {"bytes", "words", "floats"});
  require(layer.arithmetic != NnueArithmetic::bytes || fields.number("weightLimit") <= 127,
          "weightLimit is out of range");
  layer.givesFloats = fields.flag("givesFloats");
  layer.sumShift = fields.integer("sumShift", 0, 31);
  layer.sumDivide = fields.number("sumDivide");
  layer.sumFactor = fields.number("sumFactor");
  layer.biasMultiply = fields.number("biasMultiply");
  layer.biasDivide = fields.number("biasDivide");
  layer.deltaScale = fields.number("deltaScale");
  layer.nudge = fields.number("nudge");
  layer.inputFactor = fields.number("inputFactor");
  return layer;
}

// `plan` has its layers, and the operations before this one.
inline NnueOperation readOperation(const Fields& fields, const NnuePlan& plan) {
  using Kind = NnueKind;
  NnueOperation operation{};
  const Kind kind = operation.kind = readChoice<Kind>(
      fields, "kind",
      {"psqt", "clip", "square", "pairwise", "hardSwish", "dense", "rescale", "toFloat", "slice", "concat", "add"});
  const int earlier = plan.operations.size();
  const auto sizeOf = [&](const char* name, int& place) {
    return plan.operations[place = fields.integer(name, 0, earlier - 1)].size;
  };
  require(earlier > 0 || kind == Kind::dense, "wrong first operation");
  int size = earlier == 0 || kind == Kind::psqt ? 1 : sizeOf("from", operation.from);
  if (kind == Kind::clip || kind == Kind::square) operation.max = fields.number("max");
  if (kind == Kind::clip || kind == Kind::square || kind == Kind::pairwise || kind == Kind::rescale)
    operation.shift = fields.integer("shift", 0, 62);
  if (kind == Kind::psqt || kind == Kind::toFloat) operation.factor = fields.number("factor");
  switch (kind) {
    case Kind::dense: {
      const auto isDense = [](const NnueOperation& before) { return before.kind == Kind::dense; };
      const int number = std::count_if(plan.operations.begin(), plan.operations.end(), isDense);
      const NnueLayer& layer =
          plan.layers[operation.layer = fields.integer("layer", number, std::min<int>(number, plan.layers.size() - 1))];
      require(number == 0 || layer.inputs == (size + 31) / 32 * 32, "inputs is out of range");
      size = layer.outputs;
      break;
    }
    case Kind::pairwise:
      operation.parts = fields.integer("parts", 1, size);
      require(size % (2 * operation.parts) == 0, "parts is out of range");
      size /= 2;
      break;
    case Kind::rescale:
      operation.multiply = fields.number("multiply");
      operation.divide = fields.number("divide");
      break;
    case Kind::slice:
      operation.start = fields.integer("start", 0, size - 1);
      size = fields.integer("size", 1, size - operation.start);
      break;
    case Kind::concat:
      size += sizeOf("other", operation.other);
      break;
    case Kind::add:
      require(sizeOf("other", operation.other) == size, "other has the wrong size");
      operation.sign = fields.integer("sign", -1, 1);
      break;
    default:
      break;
  }
  operation.size = fields.integer("size", size, std::min(size, kMaxLayerInputs));
  operation.isFloat = fields.flag("isFloat");
  return operation;
}

inline NnueRelation readRelation(const Fields& fields) {
  NnueRelation relation;
  relation.isPawnPairs = readChoice<bool>(fields, "kind", {"threats", "pawnPairs"});
  relation.rows = fields.integer("rows", 1, kMaxRelationRows);
  relation.weightLimit = fields.number("weightLimit");
  relation.masks = fields.table("masks", 128, 0, 63);
  relation.rowOf = fields.table("rowOf", kRelationEntries, -1, relation.rows - 1);
  return relation;
}

inline NnuePlan read(const Fields& fields) {
  NnuePlan plan;
  plan.activation = readActivation(Fields(fields["activation"]));
  const bool pairwise = plan.activation.kind == NnueActivationKind::pairwise;
  plan.width = fields.integer("width", 32, 4096, pairwise ? 64 : 32);
  plan.buckets = fields.integer("buckets", 1, 64);
  plan.bucketRows = fields.integer("bucketRows", 64, 1024, 64);
  plan.sharedRows = fields.integer("sharedRows", 0, 1024);
  plan.outputBuckets = fields.integer("outputBuckets", 1, 32);
  plan.hasBase = fields.flag("hasBase");
  plan.hasPsqt = fields.flag("hasPsqt");
  plan.packsPieceMoments = fields.flag("packsPieceMoments");
  plan.hasByteGradients = fields.flag("hasByteGradients");
  plan.hasSlowWeights = fields.flag("hasSlowWeights");
  plan.hasFactors = fields.flag("hasFactors");
  require(!plan.hasFactors || plan.sharedRows % 64 == 0, "sharedRows is out of range");
  fields.integer("groupPositions", kGroupPositions, kGroupPositions);
  fields.integer("chunkPositions", kChunk, kChunk);
  plan.anchors = fields.table("anchors", 2, 0, 15);
  plan.anchorBuckets = fields.table("anchorBuckets", 128, 0, plan.buckets - 1);
  plan.anchorMasks = fields.table("anchorMasks", 128, 0, 63);
  plan.planes = fields.table("planes", 32, -1, plan.bucketRows / 64 - 1);
  plan.sharedRowOf =
      fields.table("sharedRowOf", plan.sharedRows ? plan.buckets * plan.bucketRows : 0, 0, plan.sharedRows - 1);
  plan.outputBucketOfCount = fields.table("outputBucketOfCount", 33, 0, plan.outputBuckets - 1);
  plan.outputScale = fields.number("outputScale");
  plan.outputOffset = fields.number("outputOffset");

  for (const Fields& relation : readList(fields, "relations", 0, 2)) plan.relations.push_back(readRelation(relation));
  for (const Fields& layer : readList(fields, "layers", 1, 16)) plan.layers.push_back(readLayer(layer));
  const NnueLayer& first = plan.layers[0];
  require(first.inputs == (pairwise ? 1 : 2) * plan.width && first.arithmetic == NnueArithmetic::bytes &&
              (!plan.activation.isFused || first.outputs == 1),
          "the first layer is out of range");
  for (const Fields& operation : readList(fields, "operations", 1, 256))
    plan.operations.push_back(readOperation(operation, plan));
  return plan;
}

inline NnueLoss readLoss(const Fields& fields) {
  NnueLoss loss;
  loss.scoreWeight = fields.number("scoreWeight");
  loss.sigmoidScale = fields.number("sigmoidScale");
  loss.sigmoidOffset = fields.number("sigmoidOffset");
  loss.labelScale = fields.number("labelScale");
  loss.labelOffset = fields.number("labelOffset");
  loss.exponent = fields.number("exponent");
  loss.asymmetry = fields.number("asymmetry");
  require(loss.exponent >= 1 && loss.exponent <= 4, "exponent is out of range");
  return loss;
}

inline NnueStep readStep(const Fields& fields, const std::vector<NnueTensor>& tensors) {
  NnueStep step;
  step.beta1 = fields.number("beta1");
  step.beta2 = fields.number("beta2");
  step.momentumRounding = fields.integer("momentumRounding", 0, (1 << 19) - 1);
  step.varianceRounding = fields.integer("varianceRounding", 0, (1 << 12) - 1);
  step.sparsity = fields.integer("sparsity", 0, 32767);
  step.lookahead = fields.number("lookahead");
  const Fields updates(fields["updates"]);
  for (const NnueTensor& tensor : tensors) {
    if (!tensor.isTrained) continue;
    const Fields update(updates[tensor.name.c_str()]);
    step.updates[tensor.name] = {float(update.number("stride")), float(update.number("keep")),
                                 float(update.number("limit"))};
  }
  return step;
}

}  // namespace nnue_plan
