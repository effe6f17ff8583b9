#pragma once

#include <cstddef>
#include <utility>

// Throws std::bad_alloc.
void* allocatePages(size_t bytes);
void freePages(void* pages, size_t bytes);

// For memory that is read all over, where most reads of small pages would miss the TLB. Only Linux takes the hint.
void preferLargePages(void* start, size_t bytes);

// Zeroed, page-aligned memory that costs nothing until it is touched.
template <class T>
class Buffer {
 public:
  Buffer() = default;

  explicit Buffer(size_t count)
      : data_(count ? static_cast<T*>(allocatePages(count * sizeof(T))) : nullptr), count_(count) {}

  Buffer(Buffer&& other) noexcept { *this = std::move(other); }

  Buffer& operator=(Buffer&& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(count_, other.count_);
    return *this;
  }

  ~Buffer() {
    if (data_) freePages(data_, count_ * sizeof(T));
  }

  T* data() const { return data_; }
  size_t size() const { return count_; }
  T& operator[](size_t index) const { return data_[index]; }

 private:
  T* data_ = nullptr;
  size_t count_ = 0;
};
