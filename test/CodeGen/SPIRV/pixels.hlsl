// What a pixel shader can do that lavapipe cannot run.

// DEFINE: %{check} = check() { Entry=$1; Prefix=$2; shift 2; \
// DEFINE:   clang-f16-dxc -spirv -T ps_6_8 -E $Entry "$@" %s | FileCheck %s --check-prefix=$Prefix; }; check

// RUN: %{check} values VALUES
// VALUES-DAG: OpExtension "SPV_KHR_fragment_shader_barycentric"
// VALUES-DAG: BuiltIn BaryCoordKHR
// VALUES-DAG: BuiltIn BaryCoordNoPerspKHR
// VALUES-DAG: BuiltIn FullyCoveredEXT
// VALUES-DAG: BuiltIn ShadingRateKHR
// VALUES-DAG: OpDecorate %in_var_EACH PerVertexKHR
// VALUES: OpAccessChain %_ptr_Input_float %in_var_EACH %uint_2 %uint_1
float4 values(float3 deep : SV_Barycentrics, noperspective float3 even : SV_Barycentrics1,
              uint inner : SV_InnerCoverage, uint rate : SV_ShadingRate,
              nointerpolation float2 each : EACH) : SV_Target {
  return float4(deep + even, inner + rate + GetAttributeAtVertex(each, 2).y);
}

// RUN: clang-f16-dxc -spirv -T vs_6_4 -E rate %s | FileCheck %s --check-prefix=RATE
// RATE: BuiltIn PrimitiveShadingRateKHR
uint rate() : SV_ShadingRate { return 5; }

// RUN: %{check} modes MODES
// MODES-DAG: OpExecutionMode %modes DepthReplacing
// MODES-DAG: OpExecutionMode %modes DepthUnchanged
// MODES-DAG: OpExecutionMode %modes EarlyAndLateFragmentTestsAMD
// MODES-DAG: OpExecutionMode %modes StencilRefGreaterFrontAMD
// MODES-DAG: OpExecutionMode %modes PostDepthCoverage
[[vk::early_and_late_tests]] [[vk::depth_unchanged]] [[vk::stencil_ref_greater_equal_front]]
[[vk::post_depth_coverage]]
float modes(out uint stencil : SV_StencilRef) : SV_Depth { return stencil = 1; }

// RUN: %{check} cut KILL
// RUN: %{check} cut DEMOTE -fspv-target-env=vulkan1.3
// RUN: %{check} cut DEMOTE -fspv-extension=SPV_EXT_demote_to_helper_invocation
// KILL: OpKill
// DEMOTE: OpDemoteToHelperInvocation
float cut(float x : X) : SV_Target { clip(x); return IsHelperLane(); }

// RUN: %{check} tiled TILED
// TILED-DAG: OpCapability SparseResidency
// TILED-DAG: OpCapability MinLod
// TILED: OpImageSparseSampleImplicitLod {{.*}} Bias|ConstOffset|MinLod %float_1 {{%.*}} %float_2
// TILED: OpImageSparseFetch
// TILED: OpImageSampleExplicitLod {{.*}} Grad|MinLod
// TILED-COUNT-2: OpImageSparseTexelsResident
Texture2D Image;
SamplerState Sampler;
float4 tiled(float2 uv : UV) : SV_Target {
  uint first, second;
  float4 sum = Image.SampleBias(Sampler, uv, 1, int2(1, 0), 2, first);
  sum += Image.Load(int3(uv, 0), 0, second);
  sum += Image.SampleGrad(Sampler, uv, uv, uv, 0, 3);
  return sum * CheckAccessFullyMapped(first) + CheckAccessFullyMapped(second);
}

// RUN: %{check} samples SAMPLES
// SAMPLES-DAG: OpDecorate %Earlier InputAttachmentIndex 2
// SAMPLES-DAG: OpTypeImage %float SubpassData 2 0 1 2 Unknown
// SAMPLES-DAG: OpImageQuerySamples
// SAMPLES-DAG: OpAccessChain %_ptr_Private_float %sample_positions
[[vk::input_attachment_index(2)]] SubpassInputMS<float2> Earlier;
// SAMPLES-DAG: OpTypeImage %uint SubpassData 2 0 0 2 Unknown
SubpassInput<uint> Stencil;
Texture2DMS<float> Many;
float2 samples(uint index : SV_SampleIndex) : SV_Target {
  return Many.GetSamplePosition(index) + Earlier.SubpassLoad(index) + Stencil.SubpassLoad();
}

// The critical section begins once, as late as it can, and ends before each return.
// RUN: %{check} ordered ORDERED
// ORDERED: OpExecutionMode %ordered PixelInterlockOrderedEXT
// ORDERED: OpDecorate %Ordered Coherent
// ORDERED: OpImageSampleImplicitLod
// ORDERED: OpBeginInvocationInterlockEXT
// ORDERED: OpLoopMerge
// ORDERED-NOT: OpBeginInvocationInterlockEXT
// ORDERED: OpEndInvocationInterlockEXT
// ORDERED-NEXT: OpReturn
RasterizerOrderedTexture2D<float> Ordered;
void ordered(float4 at : SV_Position, uint count : COUNT) {
  float weight = Image.Sample(Sampler, at.xy).x;
  for (uint i = 0; i < count; ++i)
    Ordered[at.xy] *= weight;
}
