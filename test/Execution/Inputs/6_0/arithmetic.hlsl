// BIND: t0 buffer f32 = 0.5 -2.5 4 inf nan
// BIND: t1 buffer i32 = 0x00f0 -8 0 33
// BIND: u2 buffer f32x4 size=7
// BIND: u3 buffer i32x4 size=5
StructuredBuffer<float> Reals : register(t0);
StructuredBuffer<int> Integers : register(t1);
RWStructuredBuffer<float4> RealsOut : register(u2);
RWStructuredBuffer<int4> IntegersOut : register(u3);

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
  // EXPECT: u2 within=0.001 = \
  //   0.47943 0.87758 0.54630 2.5 \
  //   0.52360 1.04720 0.46365 0 \
  //   0.52110 1.12763 0.46212 0.5 \
  //   16 2 2 0.5 \
  //   -2 -3 -2 -2 \
  //   -2.5 4 2.75 -0.5 \
  //   6.5 22.5 23.5 2.5
  float X = Reals[0], Y = Reals[1], Z = Reals[2];
  RealsOut[0] = float4(sin(X), cos(X), tan(X), abs(Y));
  RealsOut[1] = float4(asin(X), acos(X), atan(X), saturate(Y));
  RealsOut[2] = float4(sinh(X), cosh(X), tanh(X), frac(Y));
  RealsOut[3] = float4(exp2(Z), log2(Z), sqrt(Z), rsqrt(Z));
  RealsOut[4] = float4(round(Y), floor(Y), ceil(Y), trunc(Y));
  RealsOut[5] = float4(min(X, Y), max(Y, Z), mad(X, Y, Z), fmod(Y, 2));
  float4 V = float4(X, Y, Z, 1);
  RealsOut[6] = float4(dot(V.xy, V.xy), dot(V.xyz, V.xyz), dot(V, V), -Y);

  // EXPECT: u3 = \
  //   4 4 7 0x0f000000 \
  //   2 31 -1 -1 \
  //   -8 240 240 -8 \
  //   480 -4 -2 -2 \
  //   1 0 1 0
  int A = Integers[0], B = Integers[1], Zero = Integers[2], Far = Integers[3];
  IntegersOut[0] = int4(countbits(uint(A)), firstbitlow(A), firstbithigh(A),
                        reversebits(uint(A)));
  IntegersOut[1] = int4(firstbithigh(B), firstbithigh(uint(B)),
                        firstbithigh(Zero), firstbitlow(Zero));
  IntegersOut[2] =
      int4(min(A, B), max(A, B), min(uint(A), uint(B)), max(uint(A), uint(B)));
  IntegersOut[3] = int4(A << Far, B >> Far, B / 3, Y);
  IntegersOut[4] = int4(isinf(Reals[3]), isfinite(Reals[3]), isnan(Reals[4]),
                        isnan(Reals[3]));
}
