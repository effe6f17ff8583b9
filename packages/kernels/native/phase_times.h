// The time that every pool of the process spends in each phase. src/phase-times.ts documents the fields.
#pragma once

#include <string>
#include <vector>

enum class PhaseTiming { off, measured, estimated };

struct PhaseTime {
  std::string name;
  double runs = 0, jobs = 0, before = 0, elapsed = 0, work = 0, longestJob = 0;
};

PhaseTiming phaseTiming();

// Gives the totals since the last call, and goes on in the way given.
std::vector<PhaseTime> takePhaseTimes(PhaseTiming next);

void recordPhase(const char* name, double before, double elapsed, const std::vector<double>& jobSeconds);

// How long the jobs would take if each went to the core that is free first.
double secondsOnCores(const std::vector<double>& jobSeconds, int cores);
