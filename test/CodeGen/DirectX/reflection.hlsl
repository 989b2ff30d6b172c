// RUN: clang-f16-dxc -T cs_6_0 %s | FileCheck %s

// The READ lines are for beside-dxc.test.

struct Light {
  float3 Colour;
  uint Flags;
};

// CHECK: ; Settings: 148 bytes
// CHECK-NEXT: ; Scale offset 0, size 4
// CHECK-NEXT: ; Position offset 4, size 12
// CHECK-NEXT: ; Weights offset 16, size 20
// CHECK-NEXT: ; Turn offset 48, size 40
// CHECK-NEXT: ; Rows offset 96, size 28
// CHECK-NEXT: ; Sun offset 128, size 16
// CHECK-NEXT: ; Colour offset 128, size 12
// CHECK-NEXT: ; Flags offset 140, size 4
// CHECK-NEXT: ; Last offset 144, size 4

// READ: float Scale; ; Offset: 0
// READ: float3 Position; ; Offset: 4
// READ: float Weights[2]; ; Offset: 16
// READ: column_major float2x3 Turn; ; Offset: 48
// READ: row_major float2x3 Rows; ; Offset: 96
// READ: uint Flags; ; Offset: 140
// READ: } Sun; ; Offset: 128
// READ: } Settings; ; Offset: 0 Size: 148
cbuffer Settings {
  float Scale;
  float3 Position;
  float Weights[2];
  float2x3 Turn;
  row_major float2x3 Rows;
  Light Sun;
  int Last;
};

RWStructuredBuffer<float> Out;

[numthreads(1, 1, 1)]
void main() { Out[0] = Scale * Sun.Colour.y; }
