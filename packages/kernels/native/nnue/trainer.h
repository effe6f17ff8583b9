// One training step, as phases of independent jobs. docs/architecture.md explains the design.

#include "adam.h"
#include "batch.h"
#include "multiply.h"
#include "rounding.h"

#include "exchange.h"
#include "relation_lists.h"
#include "sparse_table.h"
#include "stacked_values.h"

#include "dense_layer.h"
#include "relation_table.h"

#include "elementwise.h"
#include "front.h"
#include "input_layer.h"
#include "loss.h"

#include "head.h"

class Trainer final : public NnueTrainer {
 public:
  Trainer(const NnuePlan& plan, int capacity, int threads)
      : plan_(plan),
        batch_(plan_, capacity),
        exchange_(plan_, capacity),
        relations_(plan.relations.empty() ? nullptr : new RelationTable(plan_, batch_, exchange_, capacity)),
        input_(plan_, batch_, exchange_, relations_.get(), threads),
        losses_(capacity / kGroupPositions + plan.stacks),
        pool_(threads) {
    layers_.reserve(plan.layers.size());
    for (const auto& layer : plan.layers) layers_.emplace_back(layer, plan.stacks, int(losses_.size()));
    for (int thread = 0; thread < threads; thread++)
      heads_.push_back(std::make_unique<Head>(plan_, batch_, exchange_, layers_));
    for (size_t layer = 0; layer < layers_.size(); layer++) {
      for (int output = 0; output < layers_[layer].outputs; output++) denseJobs_.push_back({int(layer), output, 1});
    }
  }

  std::vector<NnueTensor> tensors() override {
    std::vector<NnueTensor> tensors;
    input_.list(tensors);
    if (relations_) relations_->list(tensors);
    for (size_t layer = 0; layer < layers_.size(); layer++)
      layers_[layer].list("layer" + std::to_string(layer + 1), tensors);
    return tensors;
  }

  double run(const NnueSample* samples, int count, double scoreWeight, const NnueStep* step) override {
    if (std::exchange(wasChanged, false) && relations_)
      pool_.run("round threats", relations_->panels(), [&](int panel, int) { relations_->roundAll(panel); });
    batch_.samples = samples;
    batch_.count = count;
    listRows();
    const int tiles = input_.planJobs(false), groups = batch_.groups.size();
    runBoth(
        "first layer, forward", tiles, [&](int tile, int thread) { input_.forward(tile, thread); },
        relations_ && step ? kBins : 0, [&](int bin, int) { relations_->lists.index(bin); });
    pool_.run("head", groups,
              [&](int group, int thread) { losses_[group] = heads_[thread]->run(group, scoreWeight, step); });
    if (step) learn(*step);
    return std::accumulate(losses_.begin(), losses_.begin() + groups, 0.0);
  }

 private:
  // Two kinds of job that do not depend on each other, as one phase.
  template <class Work, class OtherWork>
  void runBoth(const char* phase, int jobs, const Work& work, int otherJobs, const OtherWork& otherWork) {
    pool_.run(phase, jobs + otherJobs,
              [&](int job, int thread) { job < jobs ? work(job, thread) : otherWork(job - jobs, thread); });
  }

  void listRows() {
    const int slices = batch_.slices();
    const auto round = [&](int stack, int) {
      for (const auto& layer : layers_) layer.round(stack);
    };
    runBoth("decode", plan_.stacks, round, slices, [&](int slice, int) { batch_.decode(batch_.slice(slice)); });
    batch_.allot();
    pool_.run("sort", slices, [&](int slice, int) {
      batch_.sort(batch_.slice(slice));
      if (relations_) relations_->lists.find(batch_.slice(slice));
    });
    runBoth(
        "index", relations_ ? slices : 0, [&](int slice, int) { relations_->lists.deal(batch_.slice(slice)); },
        batch_.segments.size(), [&](int segment, int) { batch_.index(segment); });
  }

  void learn(const NnueStep& step) {
    pool_.run("first layer, backward", input_.planJobs(true),
              [&](int job, int thread) { input_.learn(job, thread, step); });
    runBoth(
        "shared rows and layers", input_.finishJobs(), [&](int job, int) { input_.finish(job, step); },
        denseJobs_.size(),
        [&](int job, int) { layers_[denseJobs_[job].owner].learn(denseJobs_[job].first, batch_.groups, step); });
  }

  const NnuePlan plan_;
  Batch batch_;
  Exchange exchange_;
  std::unique_ptr<RelationTable> relations_;
  InputLayer input_;
  std::vector<DenseLayer> layers_;
  // Each is a layer and one of its outputs.
  std::vector<Span> denseJobs_;
  std::vector<std::unique_ptr<Head>> heads_;
  std::vector<double> losses_;
  Pool pool_;
};

std::unique_ptr<NnueTrainer> createNnueTrainer(const NnuePlan& plan, int capacity, int threads) {
  return std::make_unique<Trainer>(plan, capacity, threads);
}
