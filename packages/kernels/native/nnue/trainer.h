// One training step, as phases of independent jobs. docs/architecture.md explains the design.

#include "adam.h"
#include "batch.h"
#include "multiply.h"
#include "rounding.h"

#include "exchange.h"
#include "gradient_sums.h"
#include "relation_lists.h"
#include "sparse_table.h"
#include "bucketed_values.h"

#include "dense_layer.h"
#include "gradients.h"
#include "relation_table.h"

#include "elementwise.h"
#include "first_dense.h"
#include "input_layer.h"
#include "loss.h"

#include "head.h"

class Trainer final : public NnueTrainer {
 public:
  Trainer(const NnuePlan& plan, int capacity, int threads)
      : plan_(plan),
        batch_(plan_, capacity),
        exchange_(plan_, capacity),
        gradients_(plan_, exchange_, threads),
        relations_(plan.relations.empty() ? nullptr
                                          : new RelationTable(plan_, batch_, exchange_, gradients_, capacity)),
        input_(plan_, batch_, exchange_, gradients_, relations_.get(), threads),
        losses_(capacity / kGroupPositions + plan.outputBuckets),
        pool_(threads) {
    layers_.reserve(plan.layers.size());
    for (size_t layer = 0; layer < plan.layers.size(); layer++) layers_.emplace_back(plan_, layer, losses_.size());
    for (int thread = 0; thread < threads; thread++)
      heads_.push_back(std::make_unique<Head>(plan_, batch_, exchange_, gradients_, layers_, thread));
    for (size_t layer = 0; layer < layers_.size(); layer++) {
      for (int output = 0; output < layers_[layer].outputs; output++) denseJobs_.push_back({int(layer), output, 1});
    }
    listTensors();
  }

  std::vector<NnueTensor> tensors() override { return tensors_; }

  double run(const NnueSample* samples, int count, const NnueLoss& loss, const NnueStep* step) override {
    if (std::exchange(wasChanged, false) && relations_)
      pool_.run("round threats", relations_->panels(), [&](int panel, int) { relations_->roundAll(panel); });
    batch_.samples = samples;
    batch_.count = count;
    listRows();
    gradients_.beginBatch();
    const int tiles = input_.planJobs(false), groups = batch_.groups.size();
    runBoth(
        "first layer, forward", tiles, [&](int tile, int thread) { input_.forward(tile, thread); },
        relations_ && step ? kBins : 0, [&](int bin, int) { relations_->lists.index(bin); });
    pool_.run("head", groups, [&](int group, int thread) { losses_[group] = heads_[thread]->run(group, loss, step); });
    if (step) learn(*step);
    return std::accumulate(losses_.begin(), losses_.begin() + groups, 0.0);
  }

 private:
  void listTensors() {
    Parameters parameters;
    gradients_.list(tensors_);
    input_.list(parameters, tensors_);
    if (relations_) relations_->list(parameters);
    for (DenseLayer& layer : layers_) layer.list(parameters);
    for (Parameter* parameter : parameters) {
      if (parameter->rows == 0) continue;
      parameter->list(tensors_);
      for (int job = 0; job < parameter->lookaheadJobs(); job++) lookaheadJobs_.push_back({parameter, job});
      parameters_.push_back(parameter);
    }
  }

  // Two kinds of job that do not depend on each other, as one phase.
  template <class Work, class OtherWork>
  void runBoth(const char* phase, int jobs, const Work& work, int otherJobs, const OtherWork& otherWork) {
    pool_.run(phase, jobs + otherJobs,
              [&](int job, int thread) { job < jobs ? work(job, thread) : otherWork(job - jobs, thread); });
  }

  void listRows() {
    const int slices = batch_.slices();
    const auto round = [&](int outputBucket, int) {
      for (const auto& layer : layers_) layer.round(outputBucket);
    };
    runBoth("decode", plan_.outputBuckets, round, slices, [&](int slice, int) { batch_.decode(batch_.slice(slice)); });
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
    for (Parameter* parameter : parameters_) parameter->beginStep(step);
    pool_.run("first layer, backward", input_.planJobs(true), [&](int job, int thread) { input_.learn(job, thread); });
    runBoth(
        "shared rows and layers", input_.finishJobs(), [&](int job, int) { input_.finish(job); }, denseJobs_.size(),
        [&](int job, int) { layers_[denseJobs_[job].owner].learn(denseJobs_[job].first, batch_.groups); });
    gradients_.endBatch();
    if (step.lookahead == 0) return;
    pool_.run("lookahead", lookaheadJobs_.size(),
              [&](int job, int) { lookaheadJobs_[job].first->lookAhead(lookaheadJobs_[job].second, step.lookahead); });
    wasChanged = true;
  }

  const NnuePlan plan_;
  Batch batch_;
  Exchange exchange_;
  Gradients gradients_;
  std::unique_ptr<RelationTable> relations_;
  InputLayer input_;
  std::vector<DenseLayer> layers_;
  // Each is a layer and one of its outputs.
  std::vector<Span> denseJobs_;
  std::vector<std::unique_ptr<Head>> heads_;
  Parameters parameters_;
  std::vector<NnueTensor> tensors_;
  std::vector<std::pair<const Parameter*, int>> lookaheadJobs_;
  std::vector<double> losses_;
  Pool pool_;
};

std::unique_ptr<NnueTrainer> createNnueTrainer(const NnuePlan& plan, int capacity, int threads) {
  return std::make_unique<Trainer>(plan, capacity, threads);
}
