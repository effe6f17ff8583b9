// A stand-in for CUDA's driver, with two cards, that runs kernels on the CPU. NVIDIA's header gives its functions their
// types and their versioned names. It is strict where a real driver is: it wants a context on the calling thread, memory
// of that context, and pinned memory for a queued copy. It also puts off queued work for as long as it may.
//
//   STAND_IN_FREE_BYTES    the memory that a card has free
//   STAND_IN_LOSE_AT       from this queued upload on, counted from 1, every call fails
//   STAND_IN_FLIP_AT       after this one, and each later one, Adam leaves one bit wrong
#include <cuda.h>
#include <dlfcn.h>

#include <cstdlib>
#include <cstring>
#include <deque>
#include <fstream>
#include <functional>
#include <map>
#include <string>
#include <vector>

using Memory = std::map<uintptr_t, size_t>;
using RunBlocks = bool (*)(int blocks, void (*kernel)());

struct CUctx_st {
  int users = 0, objects = 0;
  long uploads = 0;
  bool isLost = false;
  Memory memory, pinned;
  std::deque<std::function<void()>> queue;
};
struct CUfunc_st {
  CUcontext context;
  void* code;
  RunBlocks runBlocks;
  std::string name;
  int parameters;
};
struct CUmod_st {
  void* library;
  std::string path;
  std::deque<CUfunc_st> functions;
};
struct CUevent_st {
  bool keepsTime, hasHappened = true, wasAsked = false;
};

namespace {
constexpr int kCards = 2, kMostParameters = 24;
CUctx_st contexts[kCards];
thread_local CUcontext current;
bool isInitialised;

long setting(const char* name, long otherwise) {
  const char* text = getenv(name);
  return text && *text ? atol(text) : otherwise;
}

bool holds(const Memory& memory, uintptr_t at, size_t bytes) {
  auto piece = memory.upper_bound(at);
  return piece != memory.begin() && (--piece, at + bytes <= piece->first + piece->second);
}

size_t freeBytes() {
  size_t left = setting("STAND_IN_FREE_BYTES", 8e9);
  for (const auto& [at, bytes] : current->memory) left -= bytes;
  return left;
}

void drainUntil(const bool& isDone) {
  for (; !isDone && !current->queue.empty(); current->queue.pop_front()) current->queue.front()();
}

uintptr_t take(Memory& memory, size_t bytes) {
  const uintptr_t at = uintptr_t(memset(aligned_alloc(256, (bytes + 255) / 256 * 256), 0xa5, bytes));
  return memory[at] = bytes, at;
}

CUresult giveBack(Memory& memory, uintptr_t at) {
  drainUntil(false);
  return memory.erase(at) ? (free((void*)at), CUDA_SUCCESS) : CUDA_ERROR_INVALID_VALUE;
}

void* launched;
std::vector<CUdeviceptr> arguments;

// A function ignores the arguments after its own.
template <size_t... Index>
void callWith(std::index_sequence<Index...>) {
  reinterpret_cast<void (*)(decltype(Index)...)>(launched)(arguments[Index]...);
}
}  // namespace

#define REQUIRE(condition, error) \
  if (!(condition)) return CUDA_ERROR_##error
#define IN_CONTEXT                                      \
  REQUIRE(current && current->users, INVALID_CONTEXT); \
  REQUIRE(!current->isLost, LAUNCH_FAILED)

// For the tests: how much was left behind by the sessions that have closed.
static int leaks;
extern "C" int standInLeaks() { return leaks + contexts[0].users + contexts[1].users; }

CUresult cuGetErrorName(CUresult error, const char** name) {
  *name = error == CUDA_ERROR_LAUNCH_FAILED   ? "CUDA_ERROR_LAUNCH_FAILED"
          : error == CUDA_ERROR_OUT_OF_MEMORY ? "CUDA_ERROR_OUT_OF_MEMORY"
                                              : nullptr;
  return *name ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}
CUresult cuInit(unsigned flags) { return isInitialised = !flags, CUDA_SUCCESS; }
CUresult cuDriverGetVersion(int* version) { return *version = 12040, CUDA_SUCCESS; }
CUresult cuDeviceGetCount(int* count) {
  REQUIRE(isInitialised, NOT_INITIALIZED);
  return *count = kCards, CUDA_SUCCESS;
}
CUresult cuDeviceGet(CUdevice* device, int number) { return *device = number, CUDA_SUCCESS; }
CUresult cuDeviceGetName(char* name, int room, CUdevice device) {
  return snprintf(name, room, "Stand-in %c", 'A' + device), CUDA_SUCCESS;
}
CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute field, CUdevice) {
  const bool isMajor = field == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR;
  REQUIRE(isMajor || field == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, INVALID_VALUE);
  return *value = isMajor ? 9 : 0, CUDA_SUCCESS;
}
CUresult cuDeviceTotalMem(size_t* bytes, CUdevice) { return *bytes = 8e9, CUDA_SUCCESS; }
CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice device) {
  return (*context = &contexts[device])->users++, CUDA_SUCCESS;
}
CUresult cuDevicePrimaryCtxRelease(CUdevice device) {
  CUctx_st& context = contexts[device];
  if (--context.users > 0) return CUDA_SUCCESS;
  if (!context.isLost) leaks += context.objects + context.memory.size() + context.pinned.size();
  return context = {}, CUDA_SUCCESS;
}
CUresult cuCtxSetCurrent(CUcontext context) { return current = context, CUDA_SUCCESS; }

CUresult cuMemGetInfo(size_t* left, size_t* total) {
  IN_CONTEXT;
  return *left = freeBytes(), *total = 8e9, CUDA_SUCCESS;
}
CUresult cuMemAlloc(CUdeviceptr* at, size_t bytes) {
  IN_CONTEXT;
  REQUIRE(bytes, INVALID_VALUE);
  REQUIRE(bytes <= freeBytes(), OUT_OF_MEMORY);
  return *at = take(current->memory, bytes), CUDA_SUCCESS;
}
CUresult cuMemFree(CUdeviceptr at) {
  IN_CONTEXT;
  return giveBack(current->memory, at);
}
CUresult cuMemAllocHost(void** at, size_t bytes) {
  IN_CONTEXT;
  return *at = (void*)take(current->pinned, bytes), CUDA_SUCCESS;
}
CUresult cuMemFreeHost(void* at) {
  IN_CONTEXT;
  return giveBack(current->pinned, uintptr_t(at));
}
CUresult cuMemsetD32(CUdeviceptr to, unsigned value, size_t words) {
  IN_CONTEXT;
  REQUIRE(holds(current->memory, to, 4 * words), INVALID_VALUE);
  return current->queue.push_back([=] { std::fill_n((unsigned*)to, words, value); }), CUDA_SUCCESS;
}
CUresult cuMemcpyHtoD(CUdeviceptr to, const void* from, size_t bytes) {
  IN_CONTEXT;
  REQUIRE(holds(current->memory, to, bytes), INVALID_VALUE);
  return drainUntil(false), memcpy((void*)to, from, bytes), CUDA_SUCCESS;
}
CUresult cuMemcpyDtoH(void* to, CUdeviceptr from, size_t bytes) {
  IN_CONTEXT;
  REQUIRE(holds(current->memory, from, bytes), INVALID_VALUE);
  return drainUntil(false), memcpy(to, (void*)from, bytes), CUDA_SUCCESS;
}
CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void* from, size_t bytes, CUstream stream) {
  IN_CONTEXT;
  REQUIRE(!stream && holds(current->memory, to, bytes) && holds(current->pinned, uintptr_t(from), bytes), INVALID_VALUE);
  current->isLost = ++current->uploads == setting("STAND_IN_LOSE_AT", 0);
  return current->queue.push_back([=] { memcpy((void*)to, from, bytes); }), CUDA_SUCCESS;
}
CUresult cuMemcpyDtoHAsync(void* to, CUdeviceptr from, size_t bytes, CUstream stream) {
  IN_CONTEXT;
  REQUIRE(!stream && holds(current->memory, from, bytes) && holds(current->pinned, uintptr_t(to), bytes), INVALID_VALUE);
  return current->queue.push_back([=] { memcpy(to, (void*)from, bytes); }), CUDA_SUCCESS;
}

CUresult cuModuleLoadData(CUmodule* module, const void* image) {
  IN_CONTEXT;
  *module = new CUmod_st{dlopen((const char*)image, RTLD_NOW), (const char*)image, {}};
  REQUIRE((*module)->library, INVALID_IMAGE);
  return current->objects++, CUDA_SUCCESS;
}
CUresult cuModuleUnload(CUmodule module) {
  IN_CONTEXT;
  return drainUntil(false), delete module, current->objects--, CUDA_SUCCESS;
}
CUresult cuModuleGetFunction(CUfunction* function, CUmodule module, const char* name) {
  IN_CONTEXT;
  void* code = dlsym(module->library, name);
  REQUIRE(code, NOT_FOUND);
  std::ifstream source(module->path + ".cc");
  std::string line;
  while (getline(source, line) && line.find(std::string(") ") + name + "(GLOBAL") == line.npos) continue;
  int parameters = 0;
  for (char letter : line) parameters += letter == '*';
  REQUIRE(parameters <= kMostParameters, NOT_SUPPORTED);
  const auto runBlocks = RunBlocks(dlsym(module->library, "runBlocks"));
  return *function = &module->functions.emplace_back(CUfunc_st{current, code, runBlocks, name, parameters}), CUDA_SUCCESS;
}
CUresult cuLaunchKernel(CUfunction function, unsigned blocks, unsigned gridY, unsigned gridZ, unsigned threads,
                        unsigned blockY, unsigned blockZ, unsigned sharedBytes, CUstream stream, void** given, void** extra) {
  IN_CONTEXT;
  REQUIRE(function->context == current, INVALID_HANDLE);
  REQUIRE(blocks && threads == 256 && gridY * gridZ * blockY * blockZ == 1 && !sharedBytes && !stream && !extra, INVALID_VALUE);
  std::vector<CUdeviceptr> pointers(kMostParameters);
  for (int i = 0; i < function->parameters; i++) {
    pointers[i] = *(CUdeviceptr*)given[i];
    REQUIRE(current->memory.count(pointers[i]), ILLEGAL_ADDRESS);
  }
  const bool flips = function->name == "learnRest" && current->uploads >= setting("STAND_IN_FLIP_AT", 1e18);
  current->queue.push_back([=] {
    launched = function->code;
    arguments = pointers;
    current->isLost |= !function->runBlocks(blocks, [] { callWith(std::make_index_sequence<kMostParameters>()); });
    if (flips) *(int*)pointers[0] ^= 1;
  });
  return CUDA_SUCCESS;
}
CUresult cuStreamSynchronize(CUstream) {
  IN_CONTEXT;
  return drainUntil(false), CUDA_SUCCESS;
}

CUresult cuEventCreate(CUevent* event, unsigned flags) {
  IN_CONTEXT;
  return *event = new CUevent_st{!(flags & CU_EVENT_DISABLE_TIMING)}, current->objects++, CUDA_SUCCESS;
}
CUresult cuEventRecord(CUevent event, CUstream) {
  IN_CONTEXT;
  event->hasHappened = event->wasAsked = false;
  return current->queue.push_back([=] { event->hasHappened = true; }), CUDA_SUCCESS;
}
CUresult cuEventQuery(CUevent event) {
  IN_CONTEXT;
  if (event->wasAsked) drainUntil(event->hasHappened);
  event->wasAsked = true;
  return event->hasHappened ? CUDA_SUCCESS : CUDA_ERROR_NOT_READY;
}
// Drivers before 12.8 have only the first version of this one, and later ones have both.
#undef cuEventElapsedTime
extern "C" CUresult cuEventElapsedTime(float* milliseconds, CUevent start, CUevent end) {
  IN_CONTEXT;
  REQUIRE(start->keepsTime && end->keepsTime, INVALID_HANDLE);
  REQUIRE(start->hasHappened && end->hasHappened, NOT_READY);
  // Each launch seems faster than the one before, so that a race is not won by the variants that other tests run.
  static float time = 1000;
  return *milliseconds = time *= 0.999f, CUDA_SUCCESS;
}
CUresult cuEventDestroy(CUevent event) {
  IN_CONTEXT;
  return drainUntil(false), delete event, current->objects--, CUDA_SUCCESS;
}
