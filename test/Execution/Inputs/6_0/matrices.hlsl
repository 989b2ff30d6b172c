// BIND: t0 buffer f32 = 0..15
// BIND: u1 buffer f32x4 size=9
// BIND: t3 buffer f32 = 0..3
// BIND: b2 buffer f32 = 0..31
StructuredBuffer<float> In : register(t0);
RWStructuredBuffer<float4> Out : register(u1);
StructuredBuffer<row_major float2x2> Bare : register(t3);
cbuffer Constants : register(b2) {
  float2x3 ByColumns;
  row_major float2x3 ByRows;
#pragma pack_matrix(row_major)
  float2x2 ByPragma;
};

float corner(row_major float2x2 M) { return M._22; }

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
  // EXPECT: u1 = 9 18 24 4   1 2 3 4   5 11 7 10   7 10 15 22 \
  //              9 2 3 8   2 5 7 10   -2 1 0 1   1 3 2 4   0 2 1 3
  Out[0] = float4(ByColumns[1][2], ByRows[1][2], ByPragma._21, ByColumns._m01);
  float2x2 M = float2x2(float4(1, 2, 3, In[4]));
  Out[1] = M;
  Out[2] = float4(mul(M, float2(1, 2)), mul(float2(1, 2), M));
  Out[3] = (float4)mul(M, M);

  float2x2 N = M;
  N._m11_m00 = float2(8, 9);
  Out[4] = float4(N);
  N = M * 2;
  N[0].x -= 1;
  N++;
  Out[5] = float4(N[0], N[In[1]]) + float4(0, 0, 0, 1);

  float3x3 Large = {M[0], 0, M[1], 0, 0, 0, 1};
  Out[6] = float4(determinant(Large), all((float2x2)Large == M), any(M > 4), corner(M) == 4);
  Out[7] = (float4)transpose(M);
  Out[8] = Bare[0];
}
