// Everything that does not depend on the instruction set. Each target includes this before it turns its own
// instructions on, so that no shared function (the standard library's above all) is compiled with them.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <memory>
#include <numeric>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#include "binpack/interface.h"
#include "buffer.h"
#include "evaluation/interface.h"
#include "fm/interface.h"
#include "games/interface.h"
#include "nnue/interface.h"
#include "pool.h"
#include "reversi/interface.h"
#include "targets.h"
