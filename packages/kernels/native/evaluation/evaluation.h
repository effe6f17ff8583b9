// A quantised net's output for one position at a time, by the same plan and the same operations as in training.

#include "accumulators.h"

class IncrementalEvaluation final : public Evaluation {
 public:
  explicit IncrementalEvaluation(EvaluationNet net)
      : net_(std::move(net)),
        plan_(net_.plan),
        pieces_(net_),
        total_(plan_.width),
        inputs_(plan_.layers[0].inputs),
        firstWeights_(net_.layers[0].weights.size()),
        weightSums_(plan_.outputBuckets * plan_.layers[0].outputs),
        vectors_(plan_.operations.size() * kMaxLayerInputs) {
    for (size_t i = 0; i < 2 * plan_.relations.size(); i++) relations_[i % 2].emplace_back(net_, i / 2);
    for (size_t i = 0; i < firstWeights_.size(); i++)
      weightSums_[i / inputs_.size()] += firstWeights_[i] = net_.layers[0].weights[i];
    for (size_t number = 1; number < plan_.layers.size(); number++) laterWeights_.push_back(byInput(number));
  }

  double evaluate(uint32_t* position) override {
    uint64_t pieces[16], occupied = 0;
    for (int i = 0; i < 16; i++) occupied |= pieces[i] = position[i] | uint64_t(position[16 + i]) << 32;
    outputBucket_ = plan_.outputBucketOfCount[std::min(__builtin_popcountll(occupied), 32)];
    const int side = position[32] & 1;
    const int32_t ours = activateView(side, pieces, inputs_.data());
    position[kPositionWords - 1] = psqt_ = (ours - activateView(side ^ 1, pieces, inputs_.data() + inputs_.size() / 2)) / 2;
    const int last = plan_.operations.size() - 1;
    for (int at = 0; at <= last; at++) run(plan_.operations[at], vectorAt(at));
    return plan_.operations[last].isFloat ? double(*vectorAt(last).as<float>()) : *vectorAt(last).words;
  }

 private:
  // A product fits 16 signed bits once this is taken off; the sum of the weights puts it back.
  static constexpr int kLowered = 32768;
  // The most lanes of any target.
  static constexpr int kOutputStep = 16;

  static int paddedOutputs(const NnueLayer& layer) {
    return (layer.outputs + kOutputStep - 1) / kOutputStep * kOutputStep;
  }

  Values vectorAt(int at) const { return {&vectors_[at * kMaxLayerInputs], nullptr, plan_.operations[at].size}; }

  // [output bucket][input][padded output], so that a vector holds several outputs, each of which adds its inputs in
  // turn.
  Buffer<int32_t> byInput(int number) const {
    const NnueLayer& layer = plan_.layers[number];
    const Buffer<int32_t>& weights = net_.layers[number].weights;
    Buffer<int32_t> turned(plan_.outputBuckets * layer.inputs * paddedOutputs(layer));
    for (size_t i = 0; i < weights.size(); i++) {
      const int input = i % layer.inputs, row = i / layer.inputs;
      turned[(row / layer.outputs * layer.inputs + input) * paddedOutputs(layer) + row % layer.outputs] = weights[i];
    }
    return turned;
  }

  // Writes the view's half of the first layer's inputs, and gives its PSQT sum.
  int32_t activateView(int colour, const uint64_t* pieces, int16_t* to) {
    const int view = 64 * colour + __builtin_ctzll(pieces[plan_.anchors[colour]] | 1ull << 63);
    const RowSums& own = pieces_.update(view, pieces);
    const int16_t* values = own.values.data();
    int32_t psqt = own.psqt[outputBucket_];
    for (RelationSums& relation : relations_[colour]) {
      const RowSums& more = relation.update(view, pieces);
      for (int i = 0; i < plan_.width; i += kHalves)
        store(&total_[i], load<Halves>(values + i) + load<Halves>(&more.values[i]));
      values = total_.data();
      psqt += more.psqt[outputBucket_];
    }
    const NnueActivation activation = plan_.activation;
    const auto clipped = [&](int at) {
      return UnsignedHalves(
          clamp(load<Halves>(values + at) >> activation.shift, Halves{}, Halves{} + int16_t(activation.ceiling)));
    };
    const int count = inputs_.size() / 2, partner = activation.kind == NnueActivationKind::pairwise ? count : 0;
    if (activation.kind == NnueActivationKind::clipped) {
      for (int i = 0; i < count; i += kHalves) store(to + i, clipped(i) ^ uint16_t(kLowered));
    } else {
      for (int i = 0; i < count; i += kHalves)
        store(to + i, clipped(i) * clipped(i + partner) >> activation.productShift ^ uint16_t(kLowered));
    }
    return psqt;
  }

  void run(const NnueOperation& operation, Values out) const {
    const Values in = vectorAt(operation.from), other = vectorAt(operation.other);
    if (operation.kind == NnueKind::dense) return dense(operation.layer, in, out);
    if (operation.kind == NnueKind::psqt)
      *out.words = psqt_;
    else if (operation.kind == NnueKind::slice)
      std::copy_n(in.words + operation.start, out.count, out.words);
    else if (operation.isFloat)
      Elementwise<float>::forward(operation, in, other, out);
    else
      Elementwise<int32_t>::forward(operation, in, other, out);
  }

  void dense(int number, Values in, Values out) const {
    const NnueLayer& layer = plan_.layers[number];
    const int32_t* biases = &net_.layers[number].biases[outputBucket_ * layer.outputs];
    if (layer.arithmetic == NnueArithmetic::floats) {
      std::copy_n(biases, layer.outputs, out.words);
      return addProducts<Floats>(number, in.as<float>(), in.count, out.words);
    }
    std::fill_n(out.words, paddedOutputs(layer), 0);
    if (number == 0)
      firstSums(out.words);
    else
      addProducts<UnsignedWords>(number, in.as<uint32_t>(), in.count, out.words);
    const bool dividesSums = layer.sumDivide != 1, scalesBiases = layer.biasMultiply != layer.biasDivide;
    for (int i = 0; i < layer.outputs; i++) {
      const int32_t sum = (dividesSums ? rescaled(out.words[i], 1, layer.sumDivide) : out.words[i]) >> layer.sumShift;
      if (layer.givesFloats)
        store(out.words + i, float(sum) * layer.sumFactor + load<float>(biases + i));
      else
        out.words[i] = sum + (scalesBiases ? rescaled(biases[i], layer.biasMultiply, layer.biasDivide) : biases[i]);
    }
  }

  void firstSums(int32_t* sums) const {
    const int inputs = inputs_.size(), outputs = plan_.layers[0].outputs;
    const int16_t* x = inputs_.data();
    for (int output = 0, row = outputBucket_ * outputs; output < outputs; output++, row++) {
      const int16_t* weights = &firstWeights_[size_t(row) * inputs];
      Words even = {}, odd = {};
      for (int i = 0; i < inputs; i += 2 * kHalves) {
        even = dot2(even, load<Words>(x + i), load<Words>(weights + i));
        odd = dot2(odd, load<Words>(x + i + kHalves), load<Words>(weights + i + kHalves));
      }
      int32_t lanes[kLanes], sum = kLowered * weightSums_[row];
      store(lanes, even + odd);
      for (const int32_t lane : lanes) sum += lane;
      sums[output] = sum;
    }
  }

  template <class Vector, class Number>
  void addProducts(int number, const Number* x, int count, int32_t* sums) const {
    const NnueLayer& layer = plan_.layers[number];
    const int stride = paddedOutputs(layer);
    const int32_t* weights = &laterWeights_[number - 1][outputBucket_ * layer.inputs * stride];
    for (int output = 0; output < layer.outputs; output += kLanes) {
      Vector sum = load<Vector>(sums + output);
      for (int i = 0; i < count; i++) sum += load<Vector>(weights + i * stride + output) * x[i];
      store(sums + output, sum);
    }
  }

  const EvaluationNet net_;
  const NnuePlan& plan_;
  PieceSums pieces_;
  std::vector<RelationSums> relations_[2];
  Buffer<int16_t> total_, inputs_, firstWeights_;
  Buffer<int32_t> weightSums_, vectors_;
  std::vector<Buffer<int32_t>> laterWeights_;
  int outputBucket_ = 0;
  int32_t psqt_ = 0;
};

std::unique_ptr<Evaluation> createEvaluation(EvaluationNet net) {
  return std::make_unique<IncrementalEvaluation>(std::move(net));
}
