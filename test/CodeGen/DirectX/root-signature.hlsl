// RUN: clang-f16-dxc -T cs_6_0 %s -Fo %t
// RUN: obj2yaml %t | FileCheck %s -DVERSION=2 --check-prefixes=CHECK,FLAGS
// RUN: clang-f16-dxc -T cs_6_0 -force-rootsig-ver rootsig_1_0 -DFLAGS='""' %s -Fo %t
// RUN: obj2yaml %t | FileCheck %s -DVERSION=1

// RUN: clang-f16-dxc -T cs_6_0 -Qstrip_rootsignature %s -Fo %t
// RUN: obj2yaml %t | not grep RTS0

// RUN: not clang-f16-dxc -T cs_6_0 -DTEXTURE=t4 %s 2>&1 | FileCheck %s --check-prefix=UNBOUND
// RUN: not clang-f16-dxc -T cs_6_0 -DTEXTURE=t1 %s 2>&1 | FileCheck %s --check-prefix=UNBOUND
// RUN: not clang-f16-dxc -T cs_6_0 -DTEXTURE=t2,space1 %s 2>&1 | FileCheck %s --check-prefix=UNBOUND

#ifndef FLAGS
#define FLAGS ", flags = DATA_STATIC"
#endif
#ifndef TEXTURE
#define TEXTURE t3
#endif

// CHECK: Name: RTS0
// CHECK: Version: [[VERSION]]
// CHECK-NEXT: NumRootParameters: 3
// CHECK: NumStaticSamplers: 1
// CHECK: ParameterType: Constants32Bit
// CHECK: Num32BitValues: 4
// CHECK: ShaderRegister: 1
// CHECK: ParameterType: UAV
// CHECK: RegisterSpace: 7
// CHECK-NOT: DATA_VOLATILE
// CHECK: ParameterType: DescriptorTable
// CHECK: RangeType: SRV
// CHECK-NEXT: NumDescriptors: 2
// CHECK-NEXT: BaseShaderRegister: 2
// FLAGS: DATA_STATIC: true
// CHECK: Filter: MinMagMipPoint
// CHECK-NEXT: AddressU: Clamp
#define ROOT                                                                   \
  "RootConstants(b1, num32BitConstants = 4), UAV(u0, space = 7),"              \
  "DescriptorTable(SRV(t2, numDescriptors = 2" FLAGS ")),"                     \
  "StaticSampler(s0, filter = FILTER_MIN_MAG_MIP_POINT,"                       \
  "              addressU = TEXTURE_ADDRESS_CLAMP)"

cbuffer Settings : register(b1) { float2 At; };
RWStructuredBuffer<uint> Out : register(u0, space7);
SamplerState Point : register(s0);
// UNBOUND: :[[@LINE+1]]:{{.*}} error: the root signature does not bind 'In'
Texture2D<float> In : register(TEXTURE);

[RootSignature(ROOT)] [numthreads(1, 1, 1)]
void main() { Out[0] = f32tof16(In.SampleLevel(Point, At, 0)); }
