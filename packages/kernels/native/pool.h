#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

// Threads that take numbered jobs in turn. Which thread gets which job varies, so no result may depend on it.
class Pool {
 public:
  // The thread that calls `run` is one of `threads`.
  explicit Pool(int threads);
  ~Pool();

  int threads() const { return int(helpers_.size()) + 1; }

  // Calls work(job, thread) for each job in 0..jobs-1 and returns when all are done. `work` must not throw.
  template <class Work>
  void run(int jobs, const Work& work) {
    dispatch(
        jobs, [](const void* work, int job, int thread) { (*static_cast<const Work*>(work))(job, thread); }, &work);
  }

 private:
  using Call = void (*)(const void* work, int job, int thread);

  void dispatch(int jobs, Call call, const void* work);
  void takeJobs(std::unique_lock<std::mutex>& lock, int thread);
  void stop();

  std::vector<std::thread> helpers_;
  std::mutex mutex_;
  std::condition_variable started_, finished_;
  Call call_ = nullptr;
  const void* work_ = nullptr;
  int jobs_ = 0, taken_ = 0, done_ = 0;
  bool stopping_ = false;
};
