// A library leaves the register and the space to the linker, but $Globals is in space 0.

// RUN: clang-f16-dxc -T lib_6_6 %s | FileCheck %s

// CHECK-DAG: !"$Globals", i32 0, i32 -1,
float Scale;
// CHECK-DAG: !"Block", i32 -1, i32 -1,
cbuffer Block { float Bias; }

export float apply(float X) { return X * Scale + Bias; }
