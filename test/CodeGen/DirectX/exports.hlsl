// Exported functions have DXC's symbols, so its linker joins both compilers'
// libraries.

// RUN: clang-f16-dxc -T lib_6_3 -enable-16bit-types %s -Fo %t -Fc %t.txt
// RUN: FileCheck %s < %t.txt

// CHECK: define void @"\01?nothing@@YAXXZ"(
export void nothing() {}

// CHECK: define i32 @"\01?scalars@@YAI_N$f16@FGH_J_KN0@Z"(
export uint scalars(bool A, half B, int16_t C, uint16_t D, int E, int64_t F,
                    uint64_t G, double H, bool I) {
  return A && I ? f32tof16(B) : E;
}

// CHECK: define <3 x float> @"\01?vectors@@YA?AV?$vector@M$02@@V1@V?$vector@H$01@@0@Z"(
export float3 vectors(float3 A, int2 B, float3 C) { return A * B.y + C; }

// CHECK: define void @"\01?results@@YAXAIAV?$vector@M$03@@AIAI0V1@@Z"(
export void results(out float4 A, inout uint B, inout float4 C, float4 D) {
  A = C;
  C = D;
  ++B;
}

// CHECK: define float @"\01?nested@Inner@Outer@@YAMM@Z"(
namespace Outer {
namespace Inner {
export float nested(float X) { return X; }
} // namespace Inner
} // namespace Outer
