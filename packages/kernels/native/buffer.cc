#include "buffer.h"

#include <cstdint>
#include <cstring>
#include <new>

#if defined(_WIN32)
#include <windows.h>
#else
#include <sys/mman.h>
#include <unistd.h>
#endif

void preferLargePages([[maybe_unused]] void* start, [[maybe_unused]] size_t bytes) {
#ifdef MADV_HUGEPAGE
  // The hint must start on a page.
  const size_t skipped = -uintptr_t(start) % getpagesize();
  if (skipped < bytes) madvise(static_cast<char*>(start) + skipped, bytes - skipped, MADV_HUGEPAGE);
#endif
}

#ifndef __has_feature
#define __has_feature(feature) 0
#endif

#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)  // It watches only the heap.

void* allocatePages(size_t bytes) { return std::memset(operator new(bytes, std::align_val_t(64)), 0, bytes); }

void freePages(void* pages, size_t) { operator delete(pages, std::align_val_t(64)); }

#elif defined(_WIN32)

void* allocatePages(size_t bytes) {
  void* pages = VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
  if (!pages) throw std::bad_alloc();
  return pages;
}

void freePages(void* pages, size_t) { VirtualFree(pages, 0, MEM_RELEASE); }

#else

void* allocatePages(size_t bytes) {
  void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
  preferLargePages(pages, bytes);
  return pages;
}

void freePages(void* pages, size_t bytes) { munmap(pages, bytes); }

#endif
