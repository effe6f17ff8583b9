#include "pool.h"

#include <algorithm>

#include "phase_times.h"

namespace {

// Sleeping and waking cost tens of microseconds, so a longer spin could save little.
constexpr std::chrono::nanoseconds kLongestSpin{100'000}, kShortestSpin{1'000};

void relax() {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  __asm__ volatile("yield");
#endif
}

}  // namespace

// With more threads than cores, a spinner takes the core from the thread that it waits for. Waits are then long, so a
// thread spins less after each long wait, and more after each short one.
template <class Ready>
void Pool::Waiter::await(Clock::duration& patience, Ready isReady) {
  if (isReady()) return;
  const auto start = Clock::now();
  bool ready = false;
  while (!ready && Clock::now() - start < patience) {
    for (int spin = 0; spin < 16 && !(ready = isReady()); spin++) relax();
  }
  while (!ready) {
    // All these atomics are sequentially consistent: either `wake` sees the flag, or this thread sees the change.
    asleep_ = true;
    if (!isReady()) {
      std::unique_lock<std::mutex> lock(mutex_);
      woken_.wait(lock, [this] { return !asleep_; });
    }
    asleep_ = false;
    ready = isReady();
  }
  const bool wasShort = Clock::now() - start < kLongestSpin;
  patience = std::clamp<Clock::duration>(wasShort ? patience * 2 : patience / 2, kShortestSpin, kLongestSpin);
}

bool Pool::Waiter::wake() {
  if (!asleep_ || !asleep_.exchange(false)) return false;
  // The sleeper holds the lock from its last look at the flag until it sleeps.
  { std::lock_guard<std::mutex> lock(mutex_); }
  woken_.notify_one();
  return true;
}

Pool::Pool(int threads) : waiters_(threads) {
  try {
    for (int thread = 1; thread < threads; thread++) helpers_.emplace_back(&Pool::help, this, thread);
  } catch (...) {
    stop();
    throw;
  }
}

Pool::~Pool() { stop(); }

void Pool::stop() {
  stopping_ = true;
  for (auto& waiter : waiters_) waiter.wake();
  for (auto& helper : helpers_) helper.join();
}

void Pool::help(int thread) {
  Clock::duration patience{};
  while (!stopping_) {
    takeJobs(thread);
    waiters_[thread].await(patience, [this] { return untaken_ > 0 || stopping_; });
  }
}

// Each thread that joins a phase wakes two more. So threads wake only as fast as they find cores, and while jobs are
// left.
void Pool::wakeHelpers() {
  for (int thread = 1, woken = 0; thread < threads() && woken < 2 && untaken_ > 0; thread++) {
    woken += waiters_[thread].wake();
  }
}

void Pool::takeJobs(int thread) {
  wakeHelpers();
  int done = 0;
  // Latecomers take the counter below zero, which the next phase overwrites.
  for (int left; (left = untaken_--) > 0; done++) call_(work_, jobs_ - left, thread);
  if (done > 0 && (unfinished_ -= done) == 0) waiters_[0].wake();
}

void Pool::share(int jobs, Call call, const void* work) {
  if (jobs == 1) return call(work, 0, 0);
  call_ = call;
  work_ = work;
  unfinished_ = jobs_ = jobs;
  untaken_ = jobs;
  takeJobs(0);
  waiters_[0].await(patience_, [this] { return unfinished_ == 0; });
}

void Pool::dispatch(const char* phase, int jobs, Call call, const void* work) {
  if (jobs <= 0) return;
  const PhaseTiming timing = phaseTiming();
  if (timing == PhaseTiming::off) return share(jobs, call, work);

  const auto since = [](Clock::time_point then) { return std::chrono::duration<double>(Clock::now() - then).count(); };
  std::vector<double> jobSeconds(jobs);
  const auto timed = [&](int job, int thread) {
    const auto start = Clock::now();
    call(work, job, thread);
    jobSeconds[job] = since(start);
  };
  const double before = lastTimedEnd_ == Clock::time_point{} ? 0 : since(lastTimedEnd_);
  const auto start = Clock::now();
  if (timing == PhaseTiming::measured) {
    share(
        jobs, [](const void* work, int job, int thread) { (*static_cast<decltype(&timed)>(work))(job, thread); },
        &timed);
    recordPhase(phase, before, since(start), jobSeconds);
  } else {
    for (int job = 0; job < jobs; job++) timed(job, 0);
    recordPhase(phase, before, secondsOnCores(jobSeconds, threads()), jobSeconds);
  }
  lastTimedEnd_ = Clock::now();
}
