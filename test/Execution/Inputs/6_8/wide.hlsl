// BIND: t0 buffer f64 = 1.5 -0.25 1e300 3
// BIND: t1 buffer u64 = 0x100000002 0x300000004
// BIND: u2 buffer f64 size=4
// BIND: u3 buffer u64 size=4
StructuredBuffer<double4> Reals : register(t0);
StructuredBuffer<uint64_t> Integers : register(t1);
RWStructuredBuffer<double4> RealsOut : register(u2);
RWStructuredBuffer<uint64_t> IntegersOut : register(u3);

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
  // EXPECT: u2 = 0.5 2.625 1e300 -1.5
  double4 X = Reals[0];
  uint Low, High;
  asuint(X.x, Low, High);
  RealsOut[0] = double4(X.x / X.w, fma(X.x, X.y, X.w), max(X.z, X.w),
                        asdouble(Low, High | 0x80000000));

  // EXPECT: u3 = 0x400000006 0xa00000008 0x3 0x300000004
  uint64_t A = Integers[0], B = Integers[1];
  IntegersOut[0] = A + B;
  IntegersOut[1] = A * B;
  IntegersOut[2] = B >> 32;
  IntegersOut[3] = max(A, B);
}
