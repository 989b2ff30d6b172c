// A texel's lane is true if any of its bits is set.

// BIND: t0 texels u32x2 = 0 2  256 0
Buffer<bool2> Pairs : register(t0);
// BIND: t1 2d u32 size=2,1 = 0 4
Texture2D<bool> Mask : register(t1);
// BIND: u2 buffer u32x2 size=3
RWStructuredBuffer<uint2> Out : register(u2);

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
  // EXPECT: u2 = 0 1  1 0  0 1
  Out[0] = Pairs[0];
  Out[1] = Pairs.Load(1);
  Out[2] = uint2(Mask[uint2(0, 0)], Mask.Load(int3(1, 0, 0)));
}
