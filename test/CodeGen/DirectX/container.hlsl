// RUN: clang-f16-dxc -T cs_6_6 -E pack %s -Fo %t
// RUN: obj2yaml %t | FileCheck %s

// RUN: clang-f16-dxc -T cs_6_6 -E pack %s -Fo %t.again && cmp %t %t.again
// RUN: clang-f16-dxc -T cs_6_6 -E pack %s -Qstrip_reflect -Fo %t
// RUN: obj2yaml %t | FileCheck %s --check-prefix=STRIPPED
// STRIPPED: Name: PSV0
// STRIPPED-NOT: Name: STAT

// CHECK: Name: SFI0
// CHECK: Name: ISG1
// CHECK: Name: OSG1
// CHECK: Name: PSV0
// CHECK: ShaderStage: 5
// CHECK: MinimumWaveLaneCount: 32
// CHECK-NEXT: MaximumWaveLaneCount: 32
// CHECK: NumThreadsX: 8
// CHECK-NEXT: NumThreadsY: 4
// CHECK-NEXT: NumThreadsZ: 2
// CHECK-NEXT: EntryName: pack

// CHECK: - Type: CBV
// CHECK-NEXT: Space: 0
// CHECK-NEXT: LowerBound: 0
float Level;

// CHECK: - Type: Sampler
// CHECK-NEXT: Space: 0
// CHECK-NEXT: LowerBound: 3
SamplerState Linear : register(s3);

// CHECK: - Type: SRVTyped
// CHECK-NEXT: Space: 2
// CHECK-NEXT: LowerBound: 4
// CHECK-NEXT: UpperBound: 6
// CHECK-NEXT: Kind: Texture2D
Texture2D<float> Planes[3] : register(t4, space2);

// A resource that is not used takes no register.
RWByteAddressBuffer Unused;

// CHECK: - Type: UAVStructuredWithCounter
// CHECK-NEXT: Space: 0
// CHECK-NEXT: LowerBound: 0
// CHECK-NOT: - Type:
AppendStructuredBuffer<uint> Out;

// CHECK: Name: STAT
// CHECK: Name: HASH
// CHECK: Name: DXIL
// CHECK: ShaderKind: 5
// CHECK: DXILMajorVersion: 1
// CHECK-NEXT: DXILMinorVersion: 6
[numthreads(8, 4, 2)] [WaveSize(32)]
void pack(uint3 Group : SV_GroupID) {
  Out.Append(f32tof16(Planes[Group.x].SampleLevel(Linear, 0.5, Level)));
}
