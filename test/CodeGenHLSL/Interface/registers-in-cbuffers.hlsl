// A resource in a cbuffer has the register that it asks for. DXC's DXIL drops the space, and
// often the register.

// RUN: %python %S/Inputs/describe.py clang-f16-dxc -T cs_6_0 %s | FileCheck %s

cbuffer Material {
  // CHECK-DAG: Lone: t7 space2 x1
  Buffer<float> Lone : register(t7, space2);
  // CHECK-DAG: Several.1: t9 space0 x1
  Buffer<float> Several[2] : register(t8);
}
RWBuffer<float> Out;

[numthreads(1, 1, 1)] void main() { Out[0] = Lone[0] + Several[1][0]; }
