#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <cstring>
#include <new>
#include <utility>

// Zeroed, page-aligned memory that costs nothing until it is touched.
template <class T>
class Buffer {
 public:
  Buffer() = default;

  explicit Buffer(size_t count) : count_(count) {
    if (count == 0) return;
#ifdef __SANITIZE_ADDRESS__  // It watches only the heap.
    data_ = static_cast<T*>(std::memset(operator new(count * sizeof(T), std::align_val_t(64)), 0, count * sizeof(T)));
#else
    void* pages = mmap(nullptr, count * sizeof(T), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) throw std::bad_alloc();
    data_ = static_cast<T*>(pages);
#ifdef MADV_HUGEPAGE
    // Rows are read all over a large table; with small pages most reads would miss the TLB.
    madvise(pages, count * sizeof(T), MADV_HUGEPAGE);
#endif
#endif
  }

  Buffer(Buffer&& other) noexcept { *this = std::move(other); }

  Buffer& operator=(Buffer&& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(count_, other.count_);
    return *this;
  }

  ~Buffer() {
#ifdef __SANITIZE_ADDRESS__
    operator delete(data_, std::align_val_t(64));
#else
    if (data_) munmap(data_, count_ * sizeof(T));
#endif
  }

  T* data() const { return data_; }
  size_t size() const { return count_; }
  T& operator[](size_t index) const { return data_[index]; }

 private:
  T* data_ = nullptr;
  size_t count_ = 0;
};
