// Packs each pair of floats into one word of two halves.
StructuredBuffer<float2> Pairs : register(t0);
RWStructuredBuffer<uint> Words : register(u1);

[numthreads(64, 1, 1)]
void main(uint Index : SV_DispatchThreadID) {
  uint2 Halves = f32tof16(Pairs[Index]);
  Words[Index] = Halves.x | Halves.y << 16;
}
