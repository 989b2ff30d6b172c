// The device side is lowered too. Alone, Clang cannot compile this for either.

// DEFINE: %{device} = %stock -fpass-plugin=%plugin -O2 -S --offload-device-only -nogpulib -nogpuinc -o -
// RUN: %{device} --offload-arch=sm_80 --cuda-feature=+ptx80 %s | FileCheck %s --implicit-check-not='{{[.]extern|call}}'
// RUN: %{device} --offload-arch=gfx900 -x hip %s | FileCheck %s --implicit-check-not=s_swappc

// CHECK: kernel
extern "C" __attribute__((global)) void kernel(_Float16 *P) {
  *P = __builtin_elementwise_tan(*P);
}
