#include "silu.h"
#include <f16math.h>

void silu(_Float16 *Values, int Count) {
  for (int I = 0; I < Count; ++I)
    Values[I] /= 1 + expf16(-Values[I]);
}
