// A stand-in for NVRTC. It has the C++ compiler make a shared library, and the "machine code" is that library's path.
#include <nvrtc.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <fstream>
#include <string>

struct _nvrtcProgram {
  std::string source, path;
};

const char* nvrtcGetErrorString(nvrtcResult) { return "NVRTC_ERROR_COMPILATION"; }
nvrtcResult nvrtcVersion(int* major, int* minor) { return *major = 12, *minor = 4, NVRTC_SUCCESS; }
nvrtcResult nvrtcGetNumSupportedArchs(int* count) { return *count = 2, NVRTC_SUCCESS; }
nvrtcResult nvrtcGetSupportedArchs(int* archs) { return archs[0] = 75, archs[1] = 90, NVRTC_SUCCESS; }

nvrtcResult nvrtcCreateProgram(nvrtcProgram* program, const char* source, const char*, int, const char* const*,
                               const char* const*) {
  return *program = new _nvrtcProgram{source, ""}, NVRTC_SUCCESS;
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int count, const char* const* options) {
  std::string given;
  for (int i = 0; i < count; i++) given += std::string(options[i]) + " ";
  if (given.find("=sm_90 ") == given.npos || given.find("--fmad=false") == given.npos) return NVRTC_ERROR_INVALID_OPTION;
  const std::string name = std::to_string(std::hash<std::string>()(program->source));
  const std::string path = program->path = std::string(getenv("STAND_IN_CACHE")) + "/" + name;
  if (access(path.c_str(), F_OK) == 0) return NVRTC_SUCCESS;
  std::ofstream(path + ".cc") << program->source;
  // A misaligned load stops a real card too.
  const std::string command = "c++ -std=c++17 -Og -w -shared -fPIC -ffp-contract=off -fno-strict-aliasing "
                              "-fsanitize=alignment -fsanitize-undefined-trap-on-error -include \"$STAND_IN_HEADER\" '" +
                              path + ".cc' -o '" + path + "'";
  return system(command.c_str()) ? NVRTC_ERROR_COMPILATION : NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetCUBINSize(nvrtcProgram program, size_t* size) { return *size = program->path.size() + 1, NVRTC_SUCCESS; }
nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char* to) { return strcpy(to, program->path.c_str()), NVRTC_SUCCESS; }
nvrtcResult nvrtcGetPTXSize(nvrtcProgram, size_t* size) { return *size = 1, NVRTC_SUCCESS; }
nvrtcResult nvrtcGetPTX(nvrtcProgram, char* to) { return *to = 0, NVRTC_SUCCESS; }
nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram, size_t* size) { return *size = 1, NVRTC_SUCCESS; }
nvrtcResult nvrtcGetProgramLog(nvrtcProgram, char* to) { return *to = 0, NVRTC_SUCCESS; }
nvrtcResult nvrtcDestroyProgram(nvrtcProgram* program) { return delete *program, NVRTC_SUCCESS; }
