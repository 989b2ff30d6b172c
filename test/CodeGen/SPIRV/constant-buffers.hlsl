// An unbounded array of constant buffers keeps its index, and the mark on it.
// RUN: clang-f16-dxc -T cs_6_0 %s | FileCheck %s --check-prefix=DXIL
// RUN: clang-f16-dxc -T cs_6_0 %s -spirv | FileCheck %s --check-prefix=SPIRV
// RUN: not clang-f16-dxc -T cs_6_0 %s -DCHOICE 2>&1 | FileCheck %s --check-prefix=CHOICE

struct Block { uint4 Skipped, Value; };
extern ConstantBuffer<Block> Rows[][3] : register(b2);
RWStructuredBuffer<uint> Out;

// DXIL: [[ROW:%.*]] = mul i32 {{%.*}}, 3
// DXIL: [[INDEX:%.*]] = add i32 [[ROW]], 1
// DXIL: [[REGISTER:%.*]] = add i32 [[INDEX]], 2
// DXIL: [[HANDLE:%.*]] = call {{.*}} @dx.op.createHandle(i32 57, i8 2, i32 0, i32 [[REGISTER]], i1 true)
// DXIL: @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle [[HANDLE]], i32 1)
// SPIRV: NonUniform
// SPIRV: OpTypeRuntimeArray
[numthreads(8, 1, 1)] void main(uint I : SV_GroupIndex) {
  Out[I] = Rows[NonUniformResourceIndex(I)][1].Value.x;
#if CHOICE
  // CHOICE: :[[@LINE+1]]:{{.*}} error: 'Rows' is an array of constant buffers, which can only be
  Out[0] = (I ? Rows[0] : Rows[1])[I].Value.x;
#endif
}
