// Checked reading of what TypeScript passes, and work off the main thread. No argument is trusted.
#pragma once

#include <napi.h>

#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

inline void require(bool holds, const std::string& message) {
  if (!holds) throw std::invalid_argument(message);
}

template <class T>
Napi::TypedArrayOf<T> typedArray(Napi::Value value, napi_typedarray_type type, const std::string& name) {
  require(value.IsTypedArray() && value.As<Napi::TypedArray>().TypedArrayType() == type, name + " has the wrong type");
  return value.As<Napi::TypedArrayOf<T>>();
}

// The fields of a plain object.
class Fields {
 public:
  explicit Fields(Napi::Value value) : object_(value.As<Napi::Object>()) {
    require(value.IsObject(), "expected an object");
  }

  Napi::Value operator[](const char* name) const { return object_.Get(name); }

  double number(const char* name) const {
    const Napi::Value value = (*this)[name];
    require(value.IsNumber(), std::string(name) + " must be a number");
    return value.As<Napi::Number>().DoubleValue();
  }

  int integer(const char* name, int low, int high, int multiple = 1) const {
    const double value = number(name);
    require(value >= low && value <= high && value == int(value) && int(value) % multiple == 0,
            std::string(name) + " is out of range");
    return int(value);
  }

  bool flag(const char* name) const { return (*this)[name].ToBoolean(); }

  std::string text(const char* name) const { return (*this)[name].ToString(); }

  // A copy of an Int32Array of exactly `length` values, each within low..high.
  std::vector<int32_t> table(const char* name, size_t length, int low, int high) const {
    const auto array = typedArray<int32_t>((*this)[name], napi_int32_array, name);
    require(array.ElementLength() == length, std::string(name) + " has the wrong length");
    std::vector<int32_t> values(array.Data(), array.Data() + length);
    for (const int32_t value : values) require(value >= low && value <= high, std::string(name) + " is out of range");
    return values;
  }

 private:
  Napi::Object object_;
};

// Runs `work` on another thread and resolves with its number. Meanwhile `owner` stays alive and `busy` is true.
class Background : public Napi::AsyncWorker {
 public:
  static Napi::Value start(Napi::Object owner, bool& busy, std::function<double()> work) {
    auto* task = new Background(owner, busy, std::move(work));
    busy = true;
    task->Queue();
    return task->promise_.Promise();
  }

 private:
  Background(Napi::Object owner, bool& busy, std::function<double()> work)
      : AsyncWorker(owner.Env()),
        owner_(Napi::Persistent(owner)),
        busy_(busy),
        work_(std::move(work)),
        promise_(owner.Env()) {}

  void Execute() override { result_ = work_(); }

  void OnOK() override {
    busy_ = false;
    promise_.Resolve(Napi::Number::New(Env(), result_));
  }

  void OnError(const Napi::Error& error) override {
    busy_ = false;
    promise_.Reject(error.Value());
  }

  Napi::ObjectReference owner_;
  bool& busy_;
  std::function<double()> work_;
  Napi::Promise::Deferred promise_;
  double result_ = 0;
};
