// Each varying has the register and the columns that DXC gives it.

// RUN: clang-f16-dxc -T ps_6_2 -E pixel %s | FileCheck %s --check-prefixes=STABLE,MINIMUM
// RUN: clang-f16-dxc -T ps_6_2 -E pixel -enable-16bit-types %s | FileCheck %s --check-prefixes=STABLE,NATIVE
// RUN: clang-f16-dxc -T ps_6_2 -E pixel -pack-optimized %s | FileCheck %s --check-prefix=TIGHT
// RUN: clang-f16-dxc -T vs_6_0 -E vertex %s | FileCheck %s --check-prefix=VERTEX
// RUN: clang-f16-dxc -T ds_6_0 -E domain %s | FileCheck %s --check-prefix=DOMAIN

struct Pixel {
  float2 UV : UV;
  uint ID : ID;
  float Clip : SV_ClipDistance;
  centroid float4 Position : sv_position;
  float List[2] : LIST3;
  float2 Cull : SV_CullDistance;
  uint Layer : SV_RenderTargetArrayIndex;
  bool Front : SV_IsFrontFace;
  uint Late : LATE;
  uint Sample : SV_SampleIndex;
  min16float Fog : FOG;
};
float4 pixel(Pixel P) : SV_Target2 { return P.UV.y + P.Cull.x; }
// STABLE:      ; Profile: ps_6_2
// STABLE:      UV0                        0 0    xy   y Linear
// STABLE-NEXT: ID0                        0 1    x    - Constant
// STABLE-NEXT: SV_ClipDistance0           0 2    x    - Linear
// STABLE-NEXT: SV_Position0               0 3    xyzw - LinearNoperspectiveCentroid
// STABLE-NEXT: LIST3                      0 4    x    - Linear
// STABLE-NEXT: LIST4                      0 5    x    - Linear
// STABLE-NEXT: SV_CullDistance0           0 2    yz   y Linear
// STABLE-NEXT: SV_RenderTargetArrayIndex0 0 1    y    - Constant
// STABLE-NEXT: SV_IsFrontFace0            0 1    z    - Constant
// STABLE-NEXT: LATE0                      0 6    x    - Constant
// STABLE-NEXT: SV_SampleIndex0            0 none x    - Constant
// MINIMUM-NEXT: FOG0                      0 0    z    - Linear
// NATIVE-NEXT: FOG0                       0 7    x    - Linear
// STABLE:      SV_Target2                 0 2    xyzw xyzw Undefined
// STABLE-COUNT-2: call float @dx.op.loadInput
// STABLE-NOT:  call float @dx.op.loadInput

// TIGHT:      UV0                        0 2    yz   z
// TIGHT-NEXT: ID0                        0 1    x
// TIGHT-NEXT: SV_ClipDistance0           0 3    w
// TIGHT-NEXT: SV_Position0               0 0    xyzw
// TIGHT-NEXT: LIST3                      0 2    x
// TIGHT-NEXT: LIST4                      0 3    x
// TIGHT-NEXT: SV_CullDistance0           0 3    yz
// TIGHT-NEXT: SV_RenderTargetArrayIndex0 0 1    z
// TIGHT-NEXT: SV_IsFrontFace0            0 1    w
// TIGHT-NEXT: LATE0                      0 1    y

float4 vertex(float A : A, float2x3 M : M, out float2 Part : PART) : SV_Position {
  Part.y = M._12;
  float4 Position;
  Position.x = A;
  return Position;
}
// VERTEX:      A0           0 0 x    x
// VERTEX-NEXT: M0           0 1 xy   x
// VERTEX-NEXT: M1           0 2 xy   x
// VERTEX-NEXT: M2           0 3 xy   x
// VERTEX:      SV_Position0 0 0 xyzw xyzw
// VERTEX-NEXT: PART0        0 1 xy   y
// VERTEX-NOT:  call void @dx.op.storeOutput{{.*}} undef

[domain("tri")]
float4 domain(float Edges[3] : SV_TessFactor, float Inside : SV_InsideTessFactor,
              float2 Bend : BEND) : SV_Position {
  return Bend.x;
}
// DOMAIN:      SV_TessFactor0       0 0 w
// DOMAIN-NEXT: SV_TessFactor1       0 1 w
// DOMAIN-NEXT: SV_TessFactor2       0 2 w
// DOMAIN-NEXT: SV_InsideTessFactor0 0 3 x
// DOMAIN-NEXT: BEND0                0 0 xy x
