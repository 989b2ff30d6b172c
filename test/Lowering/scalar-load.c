// RUN: clang-f16 --target=x86_64-linux-gnu -march=x86-64-v3 -O2 -S %s -o - | FileCheck %s

// An insertion would wait for the register's last value.
// CHECK-NOT: pinsrw
// CHECK: vcvtph2ps
float load(const _Float16 *p) { return *p; }
