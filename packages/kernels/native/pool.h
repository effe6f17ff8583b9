#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

// Threads that take numbered jobs in turn. Which thread gets which job varies, so no result may depend on it.
// A phase waits for its jobs and not for the threads, so a thread that has no core holds up only a job that it has
// begun.
class Pool {
 public:
  // The thread that calls `run` is one of `threads`.
  explicit Pool(int threads);
  ~Pool();

  int threads() const { return int(waiters_.size()); }

  // Calls work(job, thread) for each job in 0..jobs-1 and returns when all are done. Jobs begin in order, so the long
  // ones should come first. `work` must not throw. `phase` names the row in benchmarks/scaling.mjs.
  template <class Work>
  void run(const char* phase, int jobs, const Work& work) {
    dispatch(
        phase, jobs, [](const void* work, int job, int thread) { (*static_cast<const Work*>(work))(job, thread); },
        &work);
  }

 private:
  using Call = void (*)(const void* work, int job, int thread);
  using Clock = std::chrono::steady_clock;

  // Where one thread waits for a change in the pool's counters. Each has its own, because whoever signals a shared
  // condition variable may have to wait for sleepers that have no core.
  class alignas(128) Waiter {
   public:
    // `patience` is how long the thread spins before it sleeps; each wait adjusts it.
    template <class Ready>
    void await(Clock::duration& patience, Ready isReady);
    // Says whether the thread was asleep.
    bool wake();

   private:
    std::atomic<bool> asleep_{false};
    std::mutex mutex_;
    std::condition_variable woken_;
  };

  void dispatch(const char* phase, int jobs, Call call, const void* work);
  void share(int jobs, Call call, const void* work);
  void help(int thread);
  void takeJobs(int thread);
  void wakeHelpers();
  void stop();

  std::vector<Waiter> waiters_;
  std::vector<std::thread> helpers_;
  Clock::duration patience_{};
  Clock::time_point lastTimedEnd_{};
  // Read only by a thread that holds a job, and written only when none does.
  Call call_ = nullptr;
  const void* work_ = nullptr;
  int jobs_ = 0;
  // Each counter has its own cache line (128 bytes on Apple's CPUs), as threads spin on one while others write the
  // other.
  alignas(128) std::atomic<int> untaken_{0};
  std::atomic<bool> stopping_{false};
  alignas(128) std::atomic<int> unfinished_{0};
};
