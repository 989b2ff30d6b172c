#include "silu.h"
#include <cstdio>

int main() {
  _Float16 Values[] = {-1, 0, 1};
  silu(Values, 3);
  for (_Float16 Value : Values)
    std::printf("%g\n", static_cast<double>(Value));
}
