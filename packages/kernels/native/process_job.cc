#include "process_job.h"

#if defined(_WIN32)

#include <windows.h>

void* openProcessJob(uint32_t pid) {
  const HANDLE job = CreateJobObjectW(nullptr, nullptr);
  if (!job) return nullptr;
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  const HANDLE process = OpenProcess(PROCESS_SET_QUOTA | PROCESS_TERMINATE, FALSE, pid);
  const bool joined = process &&
                      SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits) &&
                      AssignProcessToJobObject(job, process);
  if (process) CloseHandle(process);
  if (!joined) CloseHandle(job);
  return joined ? job : nullptr;
}

void closeProcessJob(void* job) {
  TerminateJobObject(job, 1);
  CloseHandle(job);
}

#else

void* openProcessJob(uint32_t) { return nullptr; }

void closeProcessJob(void*) {}

#endif
