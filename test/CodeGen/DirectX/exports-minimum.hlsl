// The types of minimum precision have codes of their own in a symbol.

// RUN: clang-f16-dxc -T lib_6_3 %s | FileCheck %s
// RUN: clang-f16-dxc -T lib_6_3 -spirv %s | FileCheck %s --check-prefix=SPIRV

// CHECK: define half @"\01?scalars@@YA$min16f@$min16f@$halff@$min16i@$min16ui@0@Z"(
export min16float scalars(min16float A, half B, min16int C, min16uint D, min16float E) { return A * E; }

// CHECK: define <2 x i16> @"\01?vectors@@YA?AV?$vector@$min16i@$01@@V1@@Z"(
export min16int2 vectors(min16int2 A) { return A + A; }

// In SPIR-V the caller reads 32 bits, so a signed value has its sign extended.
// SPIRV-LABEL: %narrow = OpFunction
// SPIRV: Op{{ShiftRightArithmetic|BitFieldSExtract}}
// SPIRV-LABEL: %store = OpFunction
// SPIRV: Op{{ShiftRightArithmetic|BitFieldSExtract}}
export min16int narrow(int X) { return (min16int)X; }
export void store(int X, out min16int Y) { Y = (min16int)X; }
