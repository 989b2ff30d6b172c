// HLSL 2018 has rules of its own.
// RUN: clang-f16-dxc -T cs_6_0 -HV 2018 %s -Fo %t && run-dxil %t %s

// BIND: t0 buffer f32 = 0 1 2
// BIND: u1 buffer f32x4 size=4
StructuredBuffer<float> In : register(t0);
RWStructuredBuffer<float4> Out : register(u1);

[numthreads(1, 1, 1)]
void main() {
  // EXPECT: u1 = -1 1 2 0   0 1 3 1   5 2 2 2   2 1 7 3
  float2 V = float2(In[0], In[2]);
  Out[0] = float4(V > 0 ? 1.0 : -1.0, (V > 0 && V < 3) ? V : 0).xywz;

  for (int I = 0; I < 3; ++I) {}
  uint Evaluated = 0;
  bool Both = In[0] && ++Evaluated;
  Out[1] = float4(Both, Evaluated, I, 1);

  const int Two = 2, Size = Two > 1 ? Two : I * 0 + Two, Fixed = Two ? Two : Two + 1;
  uint Table[Fixed] = {5, 6};
  int2 Signed = Table[0];
  uint2 Mixed = V ? uint2(1, Size) : Signed;
  uint Scalar = In[0] ? ++Evaluated : Two;
  Out[2] = float4(Mixed, Scalar, Evaluated);

  // The last loop's variable hides an earlier one, and both arms always run.
  int J = 9, Steps = 0;
  for (int J = 0; J < 2; ++J) {}
  const min16float Seven = 7;
  int Chosen = (In[0] ? Steps++ + 0.5f : Seven.xx).y;
  Out[3] = float4(J, Steps, Chosen, I);
}
