RWStructuredBuffer<float4> Out : register(u0);

[numthreads(64, 1, 1)]
void main(uint ID : SV_DispatchThreadID) {
  // The upper bits must be ignored.
  Out[ID] = f16tof32(0xabcd0000 + 4 * ID + uint4(0, 1, 2, 3));
}
