// A value that outlives its block needs no helper, even if the link optimises it again.
// RUN: for cpu in loongarch64 "riscv64 -march=rv64gc" "riscv64 -march=rv64gc_zfh" \
// RUN:     "riscv64 -march=rv64gc_zfbfmin" "riscv32 -march=rv32imafc" "riscv32 -march=rv32imac"; do \
// RUN:   for level in -O0 -O2; do \
// RUN:     clang-f16 --target=$cpu $level -S %s -o - || exit; \
// RUN:     clang-f16 --target=$cpu $level -flto -c %s -o %t.bc || exit; \
// RUN:     opt -passes='lto<O2>' %t.bc | llc || exit; \
// RUN:   done; \
// RUN: done > %t.s
// Only instructions count: -flto defines two of the helpers for the linker.
// RUN: not grep -E '^\s+[a-z].*__(trunc|extend)' %t.s

volatile int busy;
#define KEEP(T, name)                                                          \
  T other##name(T);                                                            \
  T name(T x) {                                                                \
    while (busy) {}                                                            \
    x = other##name(x);                                                        \
    while (busy) {}                                                            \
    return x;                                                                  \
  }
struct Pair { __bf16 b; _Float16 h; };
KEEP(_Float16, half)
KEEP(__bf16, bfloat)
KEEP(struct Pair, pair)
