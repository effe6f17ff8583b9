// The vector loops. Each target_*.cc includes this once, inside its own namespace.

#include "simd.h"

#include "binpack/decoder.h"
#include "fm/trainer.h"
#include "games/decoder.h"
#include "reversi/tree.h"
#include "nnue/trainer.h"

#include "evaluation/evaluation.h"
