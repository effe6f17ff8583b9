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

  int threads() const { return int(helpers_.size()) + 1; }

  // Calls work(job, thread) for each job in 0..jobs-1 and returns when all are done. Jobs begin in order, so the long
  // ones should come first. `work` must not throw. `phase` names the row in benchmarks/scaling.mjs.
  template <class Work>
  void run(const char* phase, int jobs, const Work& work) {
    dispatch(
        phase, jobs, [](const void* work, int job, int thread) { (*static_cast<const Work*>(work))(job, thread); },
        &work);
  }

  template <class Work>
  void run(int jobs, const Work& work) {
    run("unnamed", jobs, work);
  }

 private:
  using Call = void (*)(const void* work, int job, int thread);
  using Clock = std::chrono::steady_clock;

  // Where threads wait for a change in the pool's counters. The lock is taken only to sleep and to wake a sleeper.
  class Signal {
   public:
    // `patience` is how long this thread spins before it sleeps; each wait adjusts it.
    template <class Ready>
    void await(Clock::duration& patience, Ready isReady);
    void notify();

   private:
    std::atomic<int> sleepers_{0};
    std::mutex mutex_;
    std::condition_variable changed_;
  };

  void dispatch(const char* phase, int jobs, Call call, const void* work);
  void share(int jobs, Call call, const void* work);
  void help(int thread);
  void takeJobs(int thread);
  void stop();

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
  alignas(128) Signal started_;
  Signal finished_;
};
