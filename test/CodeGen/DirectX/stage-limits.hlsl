// What Direct3D's validator would refuse in a graphics stage is an error at a
// line, and leaves no file.

// DEFINE: %{refuse} = refuse() { \
// DEFINE:   not clang-f16-dxc -T $1 %s "-DSHADER=$2" -Fo %t 2> %t.log && \
// DEFINE:   grep -F "error: $3" %t.log | grep -F stage-limits.hlsl: && test ! -e %t; }; refuse

// RUN: rm -f %t
// RUN: %{refuse} vs_6_0 "float main(float X : X) : Y { return ddx(X); }" "'Ddx' is not supported in vertex shaders"
// RUN: %{refuse} vs_6_0 "float main(float X : X) : Y { return Image.Sample(Point, X); }" "'Sample' is not supported in vertex shaders"
// RUN: %{refuse} vs_6_0 "void main(float X : X) { clip(X); }" "'Discard' is not supported in vertex shaders"
// RUN: %{refuse} ps_6_0 "void main() { GroupMemoryBarrier(); }" "a barrier for a group of threads is not supported in pixel shaders"
// RUN: %{refuse} ps_6_0 "void main(uint I : I) { Shared[I] = 1; Out[0] = Shared[0]; }" "groupshared memory is not supported in pixel shaders"
// RUN: %{refuse} cs_6_5 "[numthreads(4, 1, 1)] void main() { Out[0] = ddx(Out[1]); }" "'Ddx' is not supported in compute shaders before shader model 6.6"
// RUN: %{refuse} cs_6_6 "[numthreads(2, 1, 1)] void main() { Out[0] = ddx(Out[1]); }" "derivatives need a numthreads"
// RUN: %{refuse} vs_6_0 "void main() { Ordered[0] = 1; }" "'Ordered' is rasterizer-ordered, which needs a pixel shader"

// RUN: %{refuse} vs_6_0 "void main(float A[32] : A, float B : B) {}" "there is no room for 'B'; a signature has 32 registers"
// RUN: %{refuse} ps_6_0 "void main(float4 A[32] : A, float B : B) {}" "there is no room for 'B'; a signature has 32 registers"
// RUN: %{refuse} ps_6_0 "void main(float3 A[2] : SV_ClipDistance, float2 B : SV_CullDistance) {}" "there is no room for 'B'; clip and cull"
// RUN: %{refuse} ps_6_1 "void main(float4 A[32] : A, uint I : SV_ViewID) { Out[0] = I; }" "the inputs leave no register for 'SV_ViewID'"
// RUN: %{refuse} vs_6_0 "float3 main() : SV_Position { return 0; }" "'SV_Position' needs 4 floats"
// RUN: %{refuse} vs_6_0 "float4 main() : SV_Position1 { return 0; }" "'SV_Position' cannot have the index 1"
// RUN: %{refuse} ps_6_0 "float main(out float D : SV_DepthLessEqual) : SV_Depth { return D = 0; }" "'SV_DepthLessEqual' is the second depth"
// RUN: %{refuse} ps_6_0 "float main(float4 P : SV_Position) : SV_DepthLessEqual { return 0; }" "'SV_Position' must be 'centroid' or 'sample'"
// RUN: %{refuse} ps_6_0 "void main(uint A : SV_Coverage, uint B : SV_InnerCoverage) { Out[A] = B; }" "a shader that reads 'SV_InnerCoverage' cannot"

// RUN: %{refuse} ps_6_0 "void main(float X : X) { Out[0] = EvaluateAttributeCentroid(X + 1); }" "only an input of a pixel shader can be evaluated"
// RUN: %{refuse} ps_6_0 "void main(float4 P : SV_Position) { Out[0] = EvaluateAttributeCentroid(P.x); }" "'P' is a system value that cannot be evaluated"
// RUN: %{refuse} ps_6_0 "void main(nointerpolation float X : X) { Out[0] = EvaluateAttributeCentroid(X); }" "'X' is not interpolated"
// RUN: %{refuse} ps_6_1 "void main(float X : X) { Out[0] = GetAttributeAtVertex(X, 0); }" "'X' must be 'nointerpolation'"

// RUN: %{refuse} gs_6_0 "[maxvertexcount(257)] void main(point V I[1], inout PointStream<V> S) { S.Append(I[0]); }" "'main' may emit 257 vertices of 4 scalars"
// RUN: %{refuse} gs_6_0 "[maxvertexcount(1)] void main(point V I[1], inout PointStream<V> S) {}" "'SV_Position' is never written"
// RUN: %{refuse} lib_6_3 '[shader("geometry")] [maxvertexcount(1)] void main(point V I[1], inout PointStream<V> A, inout PointStream<V> B) {}' "in a library, a geometry shader has only one stream"
// RUN: %{refuse} lib_6_3 "export void cut(float X) { clip(X); }" "'Discard' is not supported in an exported function"
// RUN: not clang-f16-dxc -T lib_6_3 %S/Inputs/Standalone/hs-patches.hlsl 2>&1 | grep "error: in a library, a patch-constant function cannot read its OutputPatch"
// RUN: %{refuse} ds_6_0 '[domain("quad")] void main(float E[3] : SV_TessFactor) {}' "'SV_TessFactor' needs 4 floats in this domain"
// RUN: %{refuse} ds_6_0 '[domain("tri")] V main(OutputPatch<V, 3> P) { return P[3]; }' "the index of this vertex is out of bounds"
// RUN: %{refuse} hs_6_0 'HULL("isoline", "triangle_cw") void main() {}' "'main' has an output topology that its domain cannot give"
// RUN: %{refuse} hs_6_0 'HULL("tri", "point") void main() {}' "'main' needs a patch constant 'SV_TessFactor'"

// RUN: %{refuse} ps_6_0 '[RootSignature("UAV(u0, visibility = SHADER_VISIBILITY_VERTEX)")] void main() { Out[0] = 1; }' "the root signature does not bind 'Out'"
// RUN: %{refuse} ps_6_0 '[RootSignature("RootFlags(DENY_PIXEL_SHADER_ROOT_ACCESS), UAV(u0)")] void main() { Out[0] = 1; }' "the root signature does not bind 'Out'"
// RUN: clang-f16-dxc -T ps_6_0 %s -Fo %t.good '-DSHADER=[RootSignature("UAV(u0, visibility = SHADER_VISIBILITY_PIXEL)")] void main() { Out[0] = 1; }'

RWStructuredBuffer<float> Out : register(u0);
RasterizerOrderedBuffer<float> Ordered;
Texture2D<float> Image;
SamplerState Point;
groupshared float Shared[4];
struct V { float4 Position : SV_Position; };

float constants() : BEND { return 0; }
#define HULL(Domain, Topology)                                                 \
  [domain(Domain)] [outputtopology(Topology)] [partitioning("integer")]        \
  [outputcontrolpoints(1)] [patchconstantfunc("constants")]

SHADER
