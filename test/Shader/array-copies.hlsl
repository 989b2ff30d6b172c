// An array that is copied and only read takes no memory of its own.

// RUN: clang-f16-dxc -T cs_6_0 %s | FileCheck %s --implicit-check-not=alloca
// RUN: clang-f16-dxc -T cs_6_0 -spirv %s | FileCheck %s --check-prefix=SPIRV

// Only Written is left.
// CHECK: alloca [8 x float]
// SPIRV: OpVariable {{.*}} Function
// SPIRV-NOT: OpVariable {{.*}} Function
struct Mesh {
  uint Count;
  float3 Corners[8];
};
StructuredBuffer<Mesh> Meshes;
ByteAddressBuffer Bytes;
cbuffer Constants { Mesh Fixed; }
RWStructuredBuffer<float> Out;

float corner(Mesh M, uint I) { return M.Corners[I].y; }
float inner(float Copy[8], uint I) { return Copy[I]; }
float outer(float Copy[8], uint I) { return I ? inner(Copy, I) : Copy[I + 1]; }

[numthreads(8, 1, 1)] void main(uint I : SV_GroupIndex) {
  float Written[8];
  [loop] for (uint J = 0; J < 8; ++J)
    Written[J] = corner(Meshes[I], J) + corner(Fixed, J) + corner(Bytes.Load<Mesh>(I), J);
  Out[I] = outer(Written, I);
}
