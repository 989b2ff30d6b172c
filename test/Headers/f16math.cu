// Device code has the functions too, with no device library.

// DEFINE: %{device} = clang-f16++ -O2 -S --offload-device-only -nogpulib -nogpuinc -o -
// RUN: %{device} --offload-arch=sm_80 --cuda-feature=+ptx80 %s | FileCheck %s --implicit-check-not='{{[.]extern|call}}'
// RUN: %{device} --offload-arch=gfx900 -x hip %s | FileCheck %s --implicit-check-not=s_swappc
// On a host that lacks the types, only host code may not use them.
// RUN: %{device} --offload-arch=sm_80 --cuda-feature=+ptx80 --target=powerpc64le-linux-gnu %s | FileCheck %s
// RUN: clang-f16++ -fsyntax-only --offload-host-only -nogpulib -nogpuinc \
// RUN:   --target=powerpc64le-linux-gnu %s

#include <f16math.h>

// CHECK: kernel
extern "C" __attribute__((global)) void kernel(_Float16 *H, __bf16 *B) {
  H[0] = expf16(H[0]);
  H[1] = std::pow(H[1], H[2]);
  B[0] = tanbf16(B[0]);
  B[1] = atan2(B[1], B[2]);
}
