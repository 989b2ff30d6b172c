// Each profile has its own way to make a handle and to reach a buffer.

// RUN: clang-f16-dxc -T cs_6_0 %s | FileCheck %s --check-prefixes=INDEXED,TYPED,WORDS
// RUN: clang-f16-dxc -T cs_6_2 %s | FileCheck %s --check-prefixes=INDEXED,RAW,WORDS
// RUN: clang-f16-dxc -T cs_6_5 %s | FileCheck %s --check-prefixes=INDEXED,WHOLE
// RUN: clang-f16-dxc -T cs_6_6 %s | FileCheck %s --check-prefixes=BOUND,ANNOTATED,WHOLE
// RUN: clang-f16-dxc -T lib_6_3 %s | FileCheck %s --check-prefixes=LIBRARY,WHOLE
// RUN: clang-f16-dxc -T lib_6_6 %s | FileCheck %s --check-prefixes=LIBRARY,ANNOTATED,WHOLE

// INDEXED: @dx.op.createHandle(i32 57, i8 1, i32 0, i32 5, i1 false)
// BOUND: @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 5, i32 5, i32 2, i8 1 }, i32 5, i1 false)
// LIBRARY: @dx.op.createHandleForLib.{{.*}}(i32 160,
// ANNOTATED: @dx.op.annotateHandle(i32 216, {{.*}} { i32 4108, i32 8 })
RWStructuredBuffer<double> Data : register(u5, space2);

// TYPED: @dx.op.bufferLoad.i32(i32 68, {{.*}}, i32 1, i32 0)
// RAW: @dx.op.rawBufferLoad.i32(i32 139, {{.*}}, i32 1, i32 0, i8 3, i32 4)
// WORDS: @dx.op.makeDouble.f64(i32 101,
// WORDS: @dx.op.splitDouble.f64(i32 102,
// TYPED: @dx.op.bufferStore.i32(i32 69, {{.*}}, i32 undef, i32 undef, i8 3)
// RAW: @dx.op.rawBufferStore.i32(i32 140, {{.*}}, i32 undef, i32 undef, i8 3, i32 4)
// WHOLE: @dx.op.rawBufferLoad.f64(i32 139, {{.*}}, i32 1, i32 0, i8 1, i32 8)
// WHOLE: @dx.op.rawBufferStore.f64(i32 140, {{.*}}, double undef, i8 1, i32 8)
[shader("compute")] [numthreads(1, 1, 1)]
void main() { Data[0] = Data[1] * 3; }
