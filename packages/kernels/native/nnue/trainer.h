// One training step, as phases of independent jobs. docs/architecture.md explains the design.

#include "adam.h"
#include "batch.h"
#include "multiply.h"
#include "sparse_table.h"

#include "dense_layer.h"
#include "input_layer.h"
#include "loss.h"

#include "head.h"

class Trainer final : public NnueTrainer {
 public:
  Trainer(const NnueShape& shape, int capacity, int threads)
      : shape_(shape),
        batch_(shape_, capacity),
        exchange_(shape_, capacity),
        input_(shape_, batch_, exchange_, threads),
        losses_(capacity / kGroupPositions + shape.stacks),
        pool_(threads) {
    layers_.reserve(shape.layers.size());
    for (const auto& layer : shape.layers) layers_.emplace_back(layer, shape.stacks, int(losses_.size()));
    for (int thread = 0; thread < threads; thread++)
      heads_.push_back(std::make_unique<Head>(shape_, batch_, exchange_, layers_));
    for (size_t layer = 0; layer < layers_.size(); layer++) {
      for (int output = 0; output < layers_[layer].outputs; output++) denseJobs_.push_back({int(layer), output, 1});
    }
  }

  std::vector<NnueTensor> tensors() override {
    std::vector<NnueTensor> tensors;
    input_.list(tensors);
    for (size_t layer = 0; layer < layers_.size(); layer++)
      layers_[layer].list("layer" + std::to_string(layer + 1), tensors);
    return tensors;
  }

  double run(const NnueSample* samples, int count, double scoreWeight, const NnueStep* step) override {
    constexpr int slice = 1024;
    const int slices = (count + slice - 1) / slice, stacks = shape_.stacks;
    batch_.samples = samples;
    batch_.count = count;
    pool_.run(slices, [&](int job, int) { batch_.classify(job * slice, std::min(count, (job + 1) * slice)); });
    batch_.sort();
    pool_.run(stacks + slices, [&](int job, int) {
      if (job >= stacks) return batch_.expand((job - stacks) * slice, std::min(count, (job - stacks + 1) * slice));
      for (const auto& layer : layers_) layer.round(job);
    });
    pool_.run(batch_.segments.size(), [&](int job, int) { batch_.index(job); });
    const int tiles = input_.planJobs(), groups = batch_.groups.size();
    pool_.run(tiles, [&](int job, int thread) { input_.forward(job, thread); });
    pool_.run(groups, [&](int job, int thread) { losses_[job] = heads_[thread]->run(job, scoreWeight, step); });
    if (step) {
      pool_.run(tiles + denseJobs_.size(), [&](int job, int thread) {
        if (job < tiles) return input_.learn(job, thread, *step);
        layers_[denseJobs_[job - tiles].owner].learn(denseJobs_[job - tiles].first, batch_.groups, *step);
      });
      pool_.run(input_.finishJobs(), [&](int job, int) { input_.finish(job, *step); });
    }
    return std::accumulate(losses_.begin(), losses_.begin() + groups, 0.0);
  }

 private:
  const NnueShape shape_;
  Batch batch_;
  Exchange exchange_;
  InputLayer input_;
  std::vector<DenseLayer> layers_;
  // Each is a layer and one of its outputs.
  std::vector<Span> denseJobs_;
  std::vector<std::unique_ptr<Head>> heads_;
  std::vector<double> losses_;
  Pool pool_;
};

std::unique_ptr<NnueTrainer> createNnueTrainer(const NnueShape& shape, int capacity, int threads) {
  return std::make_unique<Trainer>(shape, capacity, threads);
}
