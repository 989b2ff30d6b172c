// Four threads fit in one wave on every device.

// BIND: u0 buffer i32 size=64
RWStructuredBuffer<int4> Out : register(u0);

[shader("compute")] [numthreads(4, 1, 1)]
void main(uint I : SV_GroupIndex) {
  // EXPECT: u0 = \
  //   2 -15 -3 5   2 -15 -3 5   2 -15 -3 5   2 -15 -3 5 \
  //   0 1 0 1      -3 -3 0 0    -4 3 1 0     -3 3 1 0 \
  //   1 -1 10 2    1 -1 10 2    1 -1 10 2    1 -1 10 2 \
  //   1 1 -3 0     1 1 -3 1     1 1 -3 2     1 1 -3 3
  int Values[] = {-3, -1, 1, 5};
  int X = Values[I];
  Out[I] = int4(WaveActiveSum(X), -WaveActiveProduct(X), WaveActiveMin(X),
                WaveActiveMax(X));
  Out[4 + I] = int4(WavePrefixSum(X), WavePrefixProduct(X),
                    WavePrefixCountBits(I == 1), WaveIsFirstLane());
  Out[8 + I] = int4(WaveActiveMin(uint(X)), WaveActiveBitOr(uint(X)),
                    WaveActiveBallot(I % 2).x, WaveActiveCountBits(X > 0));
  Out[12 + I] = int4(WaveActiveAnyTrue(X > 1) && !WaveActiveAllTrue(X > 1),
                     WaveReadLaneAt(X, 2), WaveReadLaneFirst(X),
                     WaveGetLaneIndex());
}
