#include <f16math.h>

__global__ void silu(_Float16 *Values) {
  Values[threadIdx.x] /= 1 + exp(-Values[threadIdx.x]);
}
