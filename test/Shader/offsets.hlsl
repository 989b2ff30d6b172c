// Loops are unrolled, whatever their size, so that a texel offset is constant.

// RUN: clang-f16-dxc -T cs_6_0 %s | FileCheck %s
// RUN: not clang-f16-dxc -T cs_6_0 -DHINT=[loop] %s 2>&1 | FileCheck %s --check-prefix=KEPT

// CHECK-COUNT-25: call {{.*}} @dx.op.sampleLevel
// CHECK-NOT: call {{.*}} @dx.op.sampleLevel
// KEPT: error: a texel offset must be constant
#ifndef HINT
#define HINT
#endif
Texture2D<float4> Image;
SamplerState Sampler;
RWBuffer<float4> Out;

[numthreads(1, 1, 1)] void main(uint I : SV_GroupIndex) {
  for (uint Layer = 0; Layer < 4; ++Layer) {
    float4 Sum = 0;
    HINT for (int Y = -2; Y <= 2; ++Y)
      for (int X = -2; X <= 2; ++X)
        Sum += Image.SampleLevel(Sampler, float2(I, 0), Layer, int2(X, Y));
    Out[Layer] = Sum;
  }
}
