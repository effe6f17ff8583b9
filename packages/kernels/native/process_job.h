#pragma once

#include <cstdint>

// A Windows job object. The process, and whatever it starts from now on, end when the job is closed. The system closes
// it when we end, however we end. Gives null on failure, and on other systems, which have process groups for this.
void* openProcessJob(uint32_t pid);
void closeProcessJob(void* job);
