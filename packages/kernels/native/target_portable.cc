#include "common.h"

#define IGN_VECTOR_BYTES 16
namespace portable {
#include "loops.h"
}
