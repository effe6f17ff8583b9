// With CXXFLAGS=-DIGN_SIMULATE_POOL this takes the place of pool.cc, to estimate how a step would scale on cores that
// the machine does not have. Jobs run one by one and are timed, and each goes to the imagined core that is free first.
// It knows nothing of memory bandwidth or of the time to wake a thread, so real cores do worse.
#ifdef IGN_SIMULATE_POOL

#include <algorithm>
#include <chrono>
#include <cstdio>

#include "pool.h"

namespace {

double now() { return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count(); }

struct Totals {
  double jobs = 0, onManyCores = 0, serial = 0, lastEnd = 0;
  int phases = 0;

  ~Totals() {
    std::fprintf(stderr, "serial share %.2f%%, speed-up %.1f\n", 100 * serial / (serial + jobs),
                 (serial + jobs) / (serial + onManyCores));
  }
} totals;

}  // namespace

Pool::Pool(int threads) : helpers_(threads - 1) {}

Pool::~Pool() = default;

void Pool::dispatch(int jobs, Call call, const void* work) {
  // The first steps are spent on touching memory for the first time.
  const bool counts = ++totals.phases > 100;
  if (counts) totals.serial += now() - totals.lastEnd;
  std::vector<double> busy(threads());
  for (int job = 0; job < jobs; job++) {
    const double start = now();
    call(work, job, 0);
    *std::min_element(busy.begin(), busy.end()) += now() - start;
  }
  for (const double seconds : busy) totals.jobs += counts * seconds;
  totals.onManyCores += counts * *std::max_element(busy.begin(), busy.end());
  totals.lastEnd = now();
}

#endif
