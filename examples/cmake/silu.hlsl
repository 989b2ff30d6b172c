#include "silu.hlsli"

RWStructuredBuffer<half> Values : register(u0);

[numthreads(64, 1, 1)]
void main(uint3 Thread : SV_DispatchThreadID) {
  Values[Thread.x] = silu(Values[Thread.x]);
}
