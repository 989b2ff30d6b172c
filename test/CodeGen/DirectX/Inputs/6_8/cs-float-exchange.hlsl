// DXIL exchanges a float as its bits.

// BIND: u0 buffer f32 = 1.5 2.5 0 0
// EXPECT: u0 = 3 4 1.5 2.5

RWByteAddressBuffer Out : register(u0);

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
  float2 Old;
  Out.InterlockedExchangeFloat(0, 3.0, Old.x);
  Out.InterlockedCompareExchangeFloatBitwise(4, 2.5, 4.0, Old.y);
  Out.Store(8, Old);
}
