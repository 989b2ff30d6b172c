// RUN: clang-f16 --target=x86_64-linux-gnu -march=x86-64-v3 -O2 -S %s -o - | FileCheck %s

// An insertion into just any register would wait for its last value.
// CHECK: {{vpcmpeqd|vpbroadcastd}} {{.*}}, [[FRESH:%xmm[0-9]+]]
// CHECK: vpinsrw $0, (%rdi), [[FRESH]]
// CHECK: vcvtph2ps
float load(const _Float16 *p) { return *p; }
