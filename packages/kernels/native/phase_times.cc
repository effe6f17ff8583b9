#include "phase_times.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <numeric>
#include <utility>

namespace {

std::atomic<PhaseTiming> timing{PhaseTiming::off};
std::mutex totalsMutex;
std::vector<PhaseTime> totals;

}  // namespace

PhaseTiming phaseTiming() { return timing; }

std::vector<PhaseTime> takePhaseTimes(PhaseTiming next) {
  std::lock_guard<std::mutex> lock(totalsMutex);
  timing = next;
  return std::exchange(totals, {});
}

void recordPhase(const char* name, double before, double elapsed, const std::vector<double>& jobSeconds) {
  std::lock_guard<std::mutex> lock(totalsMutex);
  auto total = std::find_if(totals.begin(), totals.end(), [&](const PhaseTime& phase) { return phase.name == name; });
  if (total == totals.end()) total = totals.insert(total, PhaseTime{name});
  total->runs++;
  total->jobs += jobSeconds.size();
  total->before += before;
  total->elapsed += elapsed;
  total->work += std::accumulate(jobSeconds.begin(), jobSeconds.end(), 0.0);
  total->longestJob += *std::max_element(jobSeconds.begin(), jobSeconds.end());
}

double secondsOnCores(const std::vector<double>& jobSeconds, int cores) {
  std::vector<double> busy(cores);
  for (const double seconds : jobSeconds) *std::min_element(busy.begin(), busy.end()) += seconds;
  return *std::max_element(busy.begin(), busy.end());
}
