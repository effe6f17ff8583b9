// Many short phases, so that threads are always falling asleep and being woken. A lost waking would hang it.
#include <cstdio>
#include <cstdlib>

#include "../native/pool.h"

int main(int, char** arguments) {
  const int threads = std::atoi(arguments[1]);
  std::vector<int> runs(40), expected(40);
  std::vector<std::atomic<int>> inside(threads);
  std::atomic<int> faults{0};
  for (int life = 0; life < 20; life++) {
    Pool pool(threads);
    for (int phase = 0; phase < 400; phase++) {
      const int jobs = phase * 7 % 41;
      pool.run("count", jobs, [&](int job, int thread) {
        faults += inside.at(thread)++ != 0;
        if ((phase + job) % 500 == 399) std::this_thread::sleep_for(std::chrono::microseconds(200));
        runs.at(job)++;
        inside[thread]--;
      });
      for (int job = 0; job < jobs; job++) expected[job]++;
      faults += runs != expected;
    }
    // These jobs end only once every thread holds one.
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    std::atomic<int> arrived{0};
    pool.run("meet", threads, [&](int, int) {
      for (arrived++; arrived < threads;) std::this_thread::sleep_for(std::chrono::microseconds(100));
    });
  }
  std::printf("%d faults; the first job ran %d times\n", int(faults), runs[0]);
}
