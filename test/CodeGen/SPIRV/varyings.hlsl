// Stage variables have DXC's names, types, locations and decorations.

// RUN: clang-f16-dxc -spirv -T ps_6_2 -E pixel %s | FileCheck %s --check-prefixes=PIXEL,LOW --implicit-check-not=UNUSED
// RUN: clang-f16-dxc -spirv -T ps_6_2 -E pixel %s -enable-16bit-types | FileCheck %s --check-prefixes=PIXEL,HALF
// RUN: clang-f16-dxc -spirv -T ps_6_2 -E pixel %s -Od | FileCheck %s --check-prefix=KEPT
// RUN: clang-f16-dxc -spirv -T ps_6_2 -E pixel %s -fvk-stage-io-order=alpha | FileCheck %s --check-prefix=ALPHA
// RUN: clang-f16-dxc -spirv -T vs_6_2 -E packed %s -pack-optimized | FileCheck %s --check-prefix=PACKED
// RUN: clang-f16-dxc -spirv -T hs_6_2 -E hull %s | FileCheck %s --check-prefix=HULL

struct Inputs {
  // PIXEL-DAG: OpDecorate %in_var_WHOLE Location 0
  // PIXEL-DAG: OpDecorate %in_var_WHOLE Flat
  // PIXEL-DAG: %in_var_WHOLE = OpVariable %_ptr_Input__arr_v3int_uint_2 Input
  int2x3 whole : WHOLE;
  // PIXEL-DAG: OpDecorate %in_var_COLUMN Location 2
  // PIXEL-DAG: OpDecorate %in_var_COLUMN Centroid
  // PIXEL-DAG: OpDecorate %in_var_COLUMN NoPerspective
  // PIXEL-DAG: %in_var_COLUMN = OpVariable %_ptr_Input_v3float Input
  // ALPHA-DAG: OpDecorate %in_var_COLUMN Location 1
  centroid noperspective float3x1 column : COLUMN;
  // KEPT: OpDecorate %in_var_UNUSED Location 3
  float unused : UNUSED;
  // PIXEL-DAG: OpDecorate %in_var_TEXCOORD0 Location 4
  // PIXEL-DAG: OpDecorate %in_var_TEXCOORD0 Sample
  // PIXEL-DAG: %in_var_TEXCOORD0 = OpVariable %_ptr_Input__arr_mat2v2float_uint_2 Input
  sample float2x2 pair[2] : TEXCOORD0;
  // PIXEL-DAG: OpDecorate %in_var_WIDE Location 8
  double3 wide : WIDE;
  // PIXEL-DAG: OpDecorate %in_var_BOOLS Location 10
  // PIXEL-DAG: %in_var_BOOLS = OpVariable %_ptr_Input_v2uint Input
  // ALPHA-DAG: OpDecorate %in_var_BOOLS Location 0
  bool2 bools : BOOLS;
  // LOW-DAG: OpDecorate %in_var_LOW RelaxedPrecision
  // LOW-DAG: %in_var_LOW = OpVariable %_ptr_Input_float Input
  // HALF-DAG: OpCapability StorageInputOutput16
  // HALF-DAG: %in_var_LOW = OpVariable %_ptr_Input_half Input
  min16float low : LOW;
};

// PIXEL-DAG: OpDecorate %out_var_SV_Target2 Location 2
float pixel(Inputs i) : SV_Target2 {
  return i.whole._23 + i.column._21 + i.pair[1]._21 + float(i.wide.z) + i.bools.y + ddx(i.low);
}

// Between a hull and a domain shader, locations are in alphabetical order.
// HULL-DAG: OpDecorate %out_var_A Location 0
// HULL-DAG: OpDecorate %out_var_A Patch
// HULL-DAG: OpDecorate %out_var_B Location 1
// HULL-DAG: %out_var_B = OpVariable %_ptr_Output__arr_float_uint_4 Output
// HULL-DAG: OpDecorate %out_var_SV_RenderTargetArrayIndex Location 2
// HULL-DAG: OpExecutionMode %hull PointMode
// HULL: OpFunctionCall
// HULL-NEXT: OpControlBarrier %uint_2 %uint_4 %uint_0
struct Point { uint layer : SV_RenderTargetArrayIndex; float b : B; };
float constants(out float edges[2] : SV_TessFactor) : A { return edges[0] = edges[1] = 1; }
[domain("isoline")] [partitioning("integer")] [outputtopology("point")] [outputcontrolpoints(4)]
[patchconstantfunc("constants")]
Point hull(InputPatch<Point, 1> given) { return given[0]; }

// An array takes one index of its semantic, and is split when it is packed.
// PACKED: OpDecorate %out_var_A0 Location 0
// PACKED-NEXT: OpDecorate %out_var_A0 Component 0
// PACKED-NEXT: OpDecorate %out_var_A0_0 Location 1
// PACKED-NEXT: OpDecorate %out_var_A0_0 Component 0
// PACKED-NEXT: OpDecorate %out_var_A1 Location 2
// PACKED-NEXT: OpDecorate %out_var_B Location 0
// PACKED-NEXT: OpDecorate %out_var_B Component 2
struct Loose { float2 pair[2] : A0; float3 three : A1; float one : B; };
Loose packed() { return (Loose)0; }
