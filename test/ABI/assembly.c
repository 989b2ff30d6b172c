// Registers that no emulator here can test. Targets/Inputs/assembly.c runs the others.
// RUN: clang-f16 --target=x86_64 -mavx512fp16 -O2 -DPLACE='"k"' -S %s -o - | FileCheck %s --check-prefix=MASK
// RUN: clang-f16 --target=loongarch64 -O2 -DPLACE='"f"' -S %s -o - | FileCheck %s --check-prefix=LOONG
// RUN: clang-f16 --target=riscv64 -march=rv64gc_zfbfmin -O2 -DPLACE='"f"' -S %s -o - | FileCheck %s --check-prefix=RISCV
// RUN: clang-f16 --target=amdgcn-amd-amdhsa -mcpu=kaveri -nogpulib -O2 -DPLACE='"v"' -S %s -o - | FileCheck %s --check-prefix=AMD
// RUN: clang-f16 --target=hexagon -ff16-emulate -O2 -DPLACE='"r"' -S %s -o /dev/null

// MASK-COUNT-2: value %k
// LOONG-COUNT-2: value $f
// RISCV-COUNT-2: value f
// AMD-COUNT-2: value v
void hide(_Float16 *h, __bf16 *b) {
  __asm__ volatile("/* value %0 */" : "+" PLACE(*h));
  __asm__ volatile("/* value %0 */" : "+" PLACE(*b));
}
