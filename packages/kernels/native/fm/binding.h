#pragma once

#include <algorithm>
#include <cstring>

#include "../binding.h"
#include "interface.h"

// A typed array over memory that `owner` holds, which then lives as long as the array does.
template <class T, class Owner>
Napi::Value viewOf(Napi::Env env, const Buffer<T>& memory, const std::shared_ptr<Owner>& owner) {
  const auto bytes = Napi::ArrayBuffer::New(
      env, memory.data(), memory.size() * sizeof(T), [](Napi::Env, void*, std::shared_ptr<Owner>* held) { delete held; },
      new std::shared_ptr<Owner>(owner));
  return Napi::TypedArrayOf<T>::New(env, memory.size(), bytes, 0);
}

class FmBinding : public Napi::ObjectWrap<FmBinding> {
 public:
  static Napi::Function define(Napi::Env env) { return DefineClass(env, "FmKernel", {InstanceMethod("run", &FmBinding::run)}); }

  explicit FmBinding(const Napi::CallbackInfo& call) : ObjectWrap(call), layout_(readLayout(Fields(call[0]))) {
    const Fields options(call[1]);
    const std::string backend = options.text("backend");
    const size_t slots = layout_.slots, capacity = options.integer("capacity", 1, 1 << 17);
    state_ = std::make_shared<FmState>(FmState{Buffer<float>(slots * layout_.stride), Buffer<float>(2 * slots), Buffer<uint32_t>(slots)});
    values_ = std::make_shared<Buffer<float>>(capacity);
    trainer_ = IGN_SELECT(backend, createFmTrainer)(layout_, *state_, int(capacity), options.integer("threads", 1, 1024));
    Napi::Object self = call.This().As<Napi::Object>();
    self.Set("rows", viewOf(call.Env(), state_->rows, state_));
    self.Set("squares", viewOf(call.Env(), state_->squares, state_));
    self.Set("lastSteps", viewOf(call.Env(), state_->lastSteps, state_));
    self.Set("values", viewOf(call.Env(), *values_, values_));
  }

 private:
  template <class T>
  static std::vector<T> copyOf(const Fields& fields, const char* name, napi_typedarray_type type) {
    const auto array = typedArray<T>(fields[name], type, name);
    return {array.Data(), array.Data() + array.ElementLength()};
  }

  static size_t lengthOf(const Fields& fields, const char* name, size_t least, size_t most) {
    const size_t length = typedArray<int32_t>(fields[name], napi_int32_array, name).ElementLength();
    require(length >= least && length <= most, std::string(name) + " has the wrong length");
    return length;
  }

  // Where each shape starts, then the end.
  static std::vector<int32_t> boundaries(const Fields& fields, const char* name, size_t length, int end) {
    const auto table = fields.table(name, length, 0, end);
    const bool rises = std::adjacent_find(table.begin(), table.end(), std::greater_equal<>()) == table.end();
    require(rises && table.front() == 0 && table.back() == end, std::string(name) + " must rise from 0 to the end");
    return table;
  }

  static FmLayout readLayout(const Fields& fields) {
    FmLayout layout;
    layout.stride = kFmCurves + (fields.integer("width", 0, 64, 8) + 15) / 16 * 16;
    layout.patterns = int(lengthOf(fields, "firstEntries", 1, kFmMaxPatterns));
    layout.slots = int(lengthOf(fields, "stabilisers", 1, 1 << 24));
    layout.entries = fields.table("entries", lengthOf(fields, "entries", 1, 1 << 24), 0, 2 * layout.slots - 1);
    layout.firstEntries = fields.table("firstEntries", layout.patterns, 0, int(layout.entries.size()) - 1);
    // So that no code can read past the end.
    layout.entries.resize(layout.entries.size() + 65536);
    layout.orderNumbers = fields.table("orderNumbers", 2 * layout.patterns, 0, kFmOrders - 1);
    layout.laneOrders = fields.table("laneOrders", 8 * kFmOrders, 0, 7);
    layout.stabilisers = fields.table("stabilisers", layout.slots, 1, 255);
    layout.shapeSlots = boundaries(fields, "shapeSlots", lengthOf(fields, "shapeSlots", 2, kFmMaxPatterns + 1), layout.slots);
    layout.shapePatterns = boundaries(fields, "shapePatterns", layout.shapeSlots.size(), layout.patterns);
    layout.hasLatents = fields.table("hasLatents", layout.patterns, 0, 1);
    layout.nibbleCodes = copyOf<uint16_t>(fields, "nibbleCodes", napi_uint16_array);
    require(layout.nibbleCodes.size() == kFmNibbles * 16 * kFmMaxPatterns, "nibbleCodes has the wrong length");
    layout.curves = copyOf<float>(fields, "curves", napi_float32_array);
    layout.phases = int(std::min<size_t>(layout.curves.size() / kFmCurves, 256));
    if (!fields["base"].IsUndefined()) {
      layout.base = copyOf<int16_t>(fields, "base", napi_int16_array);
      require(layout.base.size() == size_t(layout.phases) * (layout.slots + 1), "base has the wrong length");
    }
    return layout;
  }

  Napi::Value run(const Napi::CallbackInfo& call) {
    // Reading a field can run a getter, so all are read before the samples and the busy flag are looked at.
    const bool learns = !call[2].IsUndefined();
    FmStep step{};
    if (learns) {
      const Fields fields(call[2]);
      step = {uint32_t(fields.integer("step", 1, INT32_MAX)), float(fields.number("linearRate")), float(fields.number("latentRate")),
              float(fields.number("linearPenalty")), float(fields.number("latentPenalty")), float(fields.number("standalone"))};
    }
    require(call[1].IsNumber(), "scoreWeight must be a number");
    const float scoreWeight = call[1].As<Napi::Number>();
    const auto words = typedArray<uint32_t>(call[0], napi_uint32_array, "samples");
    const size_t count = words.ByteLength() / sizeof(FmSample);
    require(count >= 1 && count <= values_->size() && words.ByteLength() % sizeof(FmSample) == 0, "samples has the wrong length");
    require(!busy_, "the kernel is busy");
    samples_.resize(count);
    std::memcpy(samples_.data(), words.Data(), words.ByteLength());
    const auto hasCurves = [&](const FmSample& sample) { return sample.phase < layout_.phases; };
    require(std::all_of(samples_.begin(), samples_.end(), hasCurves), "a sample's phase is out of range");
    return Background::start(Value(), busy_, [this, scoreWeight, learns, step] {
      return trainer_->run(samples_.data(), int(samples_.size()), scoreWeight, learns ? &step : nullptr, values_->data());
    });
  }

  const FmLayout layout_;
  std::shared_ptr<FmState> state_;
  std::shared_ptr<Buffer<float>> values_;
  std::unique_ptr<FmTrainer> trainer_;
  std::vector<FmSample> samples_;
  bool busy_ = false;
};
