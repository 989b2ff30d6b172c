// The validator refuses a declaration of anything but an operation. Clang lists
// constructors and annotated functions, and the lists must not keep them.

// RUN: clang-f16-dxc -T cs_6_0 %s -Fo %t -Fc %t.txt
// RUN: FileCheck %s --implicit-check-not=declare < %t.txt

// CHECK-DAG: declare {{.*}} @dx.op.createHandle(
// CHECK-DAG: declare {{.*}} @dx.op.cbufferLoadLegacy.f32(
// CHECK-DAG: declare {{.*}} @dx.op.bufferStore.f32(

RWBuffer<float> Out;
float Step;
static float Start = Step * 3;

precise float next(float X) { return X + Step; }

[numthreads(1, 1, 1)]
void main() { Out[0] = next(Start); }
