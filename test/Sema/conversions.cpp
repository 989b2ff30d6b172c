// A conversion of several lanes between the two formats goes through float.
// RUN: clang-f16 -cc1 -triple x86_64 -fenable-matrix -emit-llvm -disable-llvm-passes %s -o %t.ll
// RUN: opt -passes=verify -S %t.ll | FileCheck %s

typedef _Float16 H __attribute__((ext_vector_type(4)));
typedef __bf16 B __attribute__((vector_size(8)));
typedef _Float16 HMatrix __attribute__((matrix_type(2, 3)));
typedef __bf16 BMatrix __attribute__((matrix_type(2, 3)));
extern H Halves;
extern B BFloats;

// CHECK-LABEL: define {{.*}}plain
// CHECK: [[A:%.*]] = fpext <4 x half> {{.*}} to <4 x float>
// CHECK: fptrunc <4 x float> [[A]] to <4 x bfloat>
// CHECK: [[B:%.*]] = fpext <4 x bfloat> {{.*}} to <4 x float>
// CHECK: fptrunc <4 x float> [[B]] to <4 x half>
void plain() {
  BFloats = __builtin_convertvector(Halves, B);
  Halves = __builtin_convertvector(BFloats, H);
}

// CHECK-LABEL: define {{.*}}matrix
// CHECK: [[M:%.*]] = fpext <6 x half> {{.*}} to <6 x float>
// CHECK: fptrunc <6 x float> [[M]] to <6 x bfloat>
void matrix(BMatrix *To, HMatrix *From) { *To = (BMatrix)*From; }

// The verifier sees to these, which are instantiated at different times.
template <class T> T function() { return __builtin_convertvector(Halves, T); }
template <class T> void argument(T = __builtin_convertvector(Halves, T)) {}
template <class T> T Variable = __builtin_convertvector(Halves, T);
template <class T> struct Class {
  T Field = __builtin_convertvector(Halves, T);
  static inline T Static = __builtin_convertvector(Halves, T);
};
void instantiate() {
  BFloats = function<B>();
  argument<B>();
  BFloats = Variable<B>;
  Class<B> Object;
  BFloats = Class<B>::Static;
  [](auto V) { BFloats = __builtin_convertvector(V, B); }(Halves);
}
