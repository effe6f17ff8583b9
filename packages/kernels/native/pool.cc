#ifndef IGN_SIMULATE_POOL

#include "pool.h"

Pool::Pool(int threads) {
  try {
    for (int thread = 1; thread < threads; thread++) {
      helpers_.emplace_back([this, thread] {
        std::unique_lock<std::mutex> lock(mutex_);
        while (!stopping_) {
          takeJobs(lock, thread);
          started_.wait(lock, [this] { return stopping_ || taken_ < jobs_; });
        }
      });
    }
  } catch (...) {
    stop();
    throw;
  }
}

Pool::~Pool() { stop(); }

void Pool::stop() {
  {
    std::lock_guard<std::mutex> lock(mutex_);
    stopping_ = true;
  }
  started_.notify_all();
  for (auto& helper : helpers_) helper.join();
}

void Pool::dispatch(int jobs, Call call, const void* work) {
  std::unique_lock<std::mutex> lock(mutex_);
  call_ = call;
  work_ = work;
  jobs_ = jobs;
  taken_ = done_ = 0;
  if (jobs > 1) started_.notify_all();
  takeJobs(lock, 0);
  finished_.wait(lock, [this] { return done_ == jobs_; });
}

void Pool::takeJobs(std::unique_lock<std::mutex>& lock, int thread) {
  while (taken_ < jobs_) {
    const int job = taken_++;
    lock.unlock();
    call_(work_, job, thread);
    lock.lock();
    if (++done_ == jobs_) finished_.notify_one();
  }
}

#endif
