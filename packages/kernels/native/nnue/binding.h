#pragma once

#include <algorithm>
#include <cstring>
#include <utility>

#include "../binding.h"
#include "interface.h"
#include "read_plan.h"

class NnueBinding : public Napi::ObjectWrap<NnueBinding> {
 public:
  static Napi::Function define(Napi::Env env) {
    return DefineClass(env, "NnueKernel",
                       {InstanceMethod("names", &NnueBinding::names), InstanceMethod("get", &NnueBinding::get),
                        InstanceMethod("set", &NnueBinding::set), InstanceMethod("run", &NnueBinding::run),
                        InstanceMethod("lengthOf", &NnueBinding::lengthOf),
                        InstanceMethod("slice", &NnueBinding::slice), InstanceMethod("close", &NnueBinding::close)});
  }

  explicit NnueBinding(const Napi::CallbackInfo& call) : ObjectWrap(call) {
    const Fields options(call[1]);
    const std::string backend = options.text("backend");
    capacity_ = options.integer("capacity", 1, 1 << 17);
    trainer_ = IGN_SELECT(backend, createNnueTrainer)(nnue_plan::read(Fields(call[0])), capacity_,
                                                      options.integer("threads", 1, 1024));
    tensors_ = trainer_->tensors();
    std::sort(tensors_.begin(), tensors_.end(), [](const auto& a, const auto& b) { return a.name < b.name; });
    // The garbage collector sees only a small object unless it is told.
    for (const auto& tensor : tensors_) bytes_ += tensor.rows * tensor.columns * sizeof(float);
    Napi::MemoryManagement::AdjustExternalMemory(call.Env(), bytes_);
  }

  void Finalize(Napi::BasicEnv env) override { Napi::MemoryManagement::AdjustExternalMemory(env, -bytes_); }

 private:
  const NnueTensor& tensor(Napi::Value name) const {
    require(name.IsString(), "the name must be a string");
    require(!busy_, "the kernel is busy");
    const std::string wanted = name.As<Napi::String>();
    for (const auto& tensor : tensors_) {
      if (tensor.name == wanted) return tensor;
    }
    throw std::invalid_argument("no tensor " + wanted);
  }

  // Calls copy(stored, index in TypeScript's order, bytes) for each run of floats from `start` up to `end`.
  template <class Copy>
  static void eachRun(const NnueTensor& tensor, size_t start, size_t end, Copy copy) {
    const size_t columns = tensor.columns, panel = tensor.panel;
    for (size_t index = start, count; index < end; index += count) {
      const size_t row = index / columns, column = index % columns;
      count = std::min(panel - column % panel, end - index);
      copy(tensor.values + (column / panel * tensor.rows + row) * panel + column % panel, index, count * sizeof(float));
    }
  }

  static Napi::Value copyOf(Napi::Env env, const NnueTensor& from, size_t start, size_t end) {
    auto array = Napi::Float32Array::New(env, end - start);
    float* to = array.Data();
    eachRun(from, start, end,
            [&](float* stored, size_t index, size_t bytes) { std::memcpy(to + (index - start), stored, bytes); });
    return array;
  }

  Napi::Value names(const Napi::CallbackInfo& call) {
    Napi::Array names = Napi::Array::New(call.Env());
    for (const auto& tensor : tensors_) names.Set(names.Length(), tensor.name);
    return names;
  }

  Napi::Value get(const Napi::CallbackInfo& call) {
    const NnueTensor& from = tensor(call[0]);
    return copyOf(call.Env(), from, 0, from.rows * from.columns);
  }

  Napi::Value lengthOf(const Napi::CallbackInfo& call) {
    const NnueTensor& of = tensor(call[0]);
    return Napi::Number::New(call.Env(), of.rows * of.columns);
  }

  Napi::Value slice(const Napi::CallbackInfo& call) {
    const int64_t start = call[1].As<Napi::Number>(), end = call[2].As<Napi::Number>();
    const NnueTensor& from = tensor(call[0]);
    require(start >= 0 && start <= end && size_t(end) <= from.rows * from.columns, "the slice is out of range");
    return copyOf(call.Env(), from, start, end);
  }

  void close(const Napi::CallbackInfo& call) {
    // A step that is still running keeps its memory, which the garbage collector then frees.
    if (busy_) return;
    tensors_.clear();
    trainer_.reset();
    Napi::MemoryManagement::AdjustExternalMemory(call.Env(), -std::exchange(bytes_, 0));
  }

  void set(const Napi::CallbackInfo& call) {
    const NnueTensor& to = tensor(call[0]);
    const auto array = typedArray<float>(call[1], napi_float32_array, to.name);
    require(array.ElementLength() == to.rows * to.columns, to.name + " has the wrong length");
    eachRun(to, 0, array.ElementLength(),
            [&](float* stored, size_t index, size_t bytes) { std::memcpy(stored, array.Data() + index, bytes); });
    trainer_->wasChanged = true;
  }

  Napi::Value run(const Napi::CallbackInfo& call) {
    // Reading a field can run a getter, so all are read before the samples and the busy flag are looked at.
    const bool learns = !call[2].IsUndefined();
    const NnueStep step = learns ? nnue_plan::readStep(Fields(call[2]), tensors_) : NnueStep{};
    const NnueLoss loss = nnue_plan::readLoss(Fields(call[1]));
    const auto words = typedArray<uint32_t>(call[0], napi_uint32_array, "samples");
    const size_t count = words.ByteLength() / sizeof(NnueSample);
    require(count >= 1 && count <= size_t(capacity_) && words.ByteLength() % sizeof(NnueSample) == 0,
            "samples has the wrong length");
    require(!busy_, "the kernel is busy");
    require(trainer_ != nullptr, "the kernel is closed");
    samples_.resize(count);
    std::memcpy(samples_.data(), words.Data(), words.ByteLength());
    return Background::start(Value(), busy_, [this, loss, learns, step] {
      return trainer_->run(samples_.data(), int(samples_.size()), loss, learns ? &step : nullptr);
    });
  }

  std::unique_ptr<NnueTrainer> trainer_;
  std::vector<NnueTensor> tensors_;
  std::vector<NnueSample> samples_;
  int capacity_ = 0;
  int64_t bytes_ = 0;
  bool busy_ = false;
};
