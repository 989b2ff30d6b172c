// The offsets of the fields, and then the struct's stride, under each set of rules.

// DEFINE: %{offsets} = offsets() { \
// DEFINE:   clang-f16-dxc -spirv -T cs_6_2 -enable-16bit-types "$@" %s \
// DEFINE:   | sed -nE 's/.*(%%Data [0-9] Offset|runtimearr_Data ArrayStride) //p' | xargs; }; offsets

// RUN: %{offsets} > %t
// RUN: %{offsets} -fvk-use-gl-layout >> %t
// RUN: %{offsets} -fvk-use-dx-layout >> %t
// RUN: %{offsets} -fvk-use-scalar-layout >> %t
// RUN: %{offsets} -DCONSTANT >> %t
// RUN: %{offsets} -DCONSTANT -fvk-use-gl-layout >> %t
// RUN: %{offsets} -DCONSTANT -fvk-use-dx-layout >> %t
// RUN: %{offsets} -DCONSTANT -Zpr >> %t
// RUN: FileCheck %s --match-full-lines < %t

// CHECK:      0 4 16 20 32 56 64 80
// CHECK-NEXT: 0 16 28 32 40 64 80 96
// CHECK-NEXT: 0 4 16 20 28 52 56 72
// CHECK-NEXT: 0 4 16 20 28 52 56 72
// CHECK-NEXT: 0 4 16 32 64 112 128
// CHECK-NEXT: 0 16 28 32 64 112 128
// CHECK-NEXT: 0 4 16 32 64 104 112
// CHECK-NEXT: 0 4 16 32 64 96 112

struct Data {
  float First;
  float3 Vector;
  half Half;
  float Array[2];
  float2x3 Matrix;
  bool Flag;
  double2 Wide;
};

#ifdef CONSTANT
cbuffer Block { Data In[1]; }
#else
StructuredBuffer<Data> In;
#endif
RWBuffer<float> Out;

[numthreads(1, 1, 1)] void main() { Out[0] = In[0].Matrix[1][2]; }
