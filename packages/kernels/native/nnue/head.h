// Walks the operations, forward and then backward, while a chunk is in the cache. The forward pass is the engine's own
// arithmetic. There is one Head for each thread.
class Head {
 public:
  Head(const NnuePlan& plan, const Batch& batch, const Exchange& exchange, const Gradients& gradients,
       const std::vector<DenseLayer>& layers, int thread)
      : plan_(plan),
        batch_(batch),
        exchange_(exchange),
        layers_(layers),
        firstDense_(plan, exchange, gradients, layers[0], thread) {
    size_t total = 0;
    for (const NnueOperation& operation : plan.operations) total += roomFor(operation);
    words_ = Buffer<int32_t>(total);
    gradients_ = Buffer<float>(total);
    Values free{words_.data(), gradients_.data(), 0};
    for (const NnueOperation& operation : plan.operations) {
      const bool isSlice = operation.kind == NnueKind::slice;
      values_.push_back(
          (isSlice ? values_[operation.from] : free).part(operation.start * kChunk, operation.size * kChunk));
      free = free.part(roomFor(operation), 0);
    }
  }

  double run(int number, const NnueLoss& settings, const NnueStep* step) {
    const Span span = batch_.groups[number];
    const int32_t* positions = &batch_.byOutputBucket[span.first];
    int32_t slots[2 * kGroupPositions];
    for (int view = 0; view < 2 * span.count; view++) slots[view] = batch_.slots[2 * positions[view / 2] + view % 2];
    double loss = 0;
    for (int done = 0; done < span.count; done += kChunk) {
      const int count = std::min(kChunk, span.count - done), later = std::min(kChunk, span.count - done - count);
      for (int i = 0; i < count; i++) prefetch(&batch_.samples[positions[done + i]], 1);
      firstDense_.forward(span.owner, slots + 2 * done, count, later, values_[0].words);
      forward(span.owner, slots + 2 * done, count);

      const Values output = values_.back();
      double raw[kChunk];
      for (int i = 0; i < count; i++)
        raw[i] = plan_.operations.back().isFloat ? double(output.as<float>()[i]) : double(output.words[i]);
      if (step) std::fill_n(gradients_.data(), gradients_.size(), 0.0f);
      loss += chunkLoss(plan_, batch_.samples, positions + done, count, settings, raw, output.gradients);
      if (!step) continue;

      const Group group{number, span.owner, done == 0};
      backward(group, slots + 2 * done, count);
      firstDense_.backward(group, positions + done, values_[0].gradients, step->sparsity);
    }
    finishStreams();
    return loss;
  }

 private:
  // A slice is part of what it is cut from.
  int roomFor(const NnueOperation& operation) const {
    if (operation.kind == NnueKind::slice) return 0;
    return kChunk * (operation.kind == NnueKind::dense ? layers_[operation.layer].outputStride : operation.size);
  }

  void forward(int outputBucket, const int32_t* slots, int count) const {
    for (size_t number = 1; number < values_.size(); number++) {
      const NnueOperation& operation = plan_.operations[number];
      const Values in = values_[operation.from], other = values_[operation.other], out = values_[number];
      if (operation.kind == NnueKind::dense) {
        layers_[operation.layer].forward(outputBucket, in.words, in.count / kChunk, out.words);
      } else if (operation.kind == NnueKind::psqt) {
        for (int i = 0; i < kChunk; i++)
          out.words[i] = i < count ? (exchange_.psqtSums[slots[2 * i]] - exchange_.psqtSums[slots[2 * i + 1]]) / 2 : 0;
      } else {
        (operation.isFloat ? Elementwise<float>::forward : Elementwise<int32_t>::forward)(operation, in, other, out);
      }
    }
  }

  void backward(Group group, const int32_t* slots, int count) const {
    for (size_t number = values_.size() - 1; number > 0; number--) {
      const NnueOperation& operation = plan_.operations[number];
      const Values in = values_[operation.from], other = values_[operation.other], out = values_[number];
      if (operation.kind == NnueKind::dense) {
        layers_[operation.layer].backward(group, out.gradients, in.words, in.count / kChunk, in.gradients);
      } else if (operation.kind == NnueKind::psqt) {
        for (int i = 0; i < count; i++) {
          const int16_t outputBucket = group.outputBucket,
                        gradient = roundToInt16(out.gradients[i] * float(operation.factor));
          exchange_.psqtGradients[slots[2 * i]] = {gradient, outputBucket};
          exchange_.psqtGradients[slots[2 * i + 1]] = {int16_t(-gradient), outputBucket};
        }
      } else {
        (operation.isFloat ? Elementwise<float>::backward : Elementwise<int32_t>::backward)(operation, in, other, out);
      }
    }
  }

  const NnuePlan& plan_;
  const Batch& batch_;
  const Exchange& exchange_;
  const std::vector<DenseLayer>& layers_;
  FirstDense firstDense_;
  Buffer<int32_t> words_;
  Buffer<float> gradients_;
  // By operation.
  std::vector<Values> values_;
};
