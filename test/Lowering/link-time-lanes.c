// A linker's optimiser must not bring back a move that 32-bit Arm's back end crashes on.
// RUN: clang-f16 --target=arm-linux-gnueabihf -march=armv8.2-a+fp16 -O2 -flto -c %s -o %t.bc
// RUN: opt -passes='lto<O2>' %t.bc | llc | FileCheck %s

typedef _Float16 half3 __attribute__((ext_vector_type(3)));
half3 give(void);
void take(_Float16);

// CHECK-LABEL: lanes:
// CHECK-COUNT-3: take
void lanes(void) {
  half3 v = give();
  take(v.x), take(v.y), take(v.z);
}
