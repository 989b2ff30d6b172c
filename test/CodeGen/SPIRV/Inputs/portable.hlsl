#include "portable.h"

RWStructuredBuffer<uint> Hashes : register(u0);

[numthreads(64, 1, 1)] void main(uint Thread : SV_GroupIndex) {
  for (uint I = Thread << 10; I < (Thread + 1) << 10; I += STEP) {
    DECLARE_INPUTS(I)
    uint Next = Thread * CASES;
#define CASE(HLSL, C) Hashes[Next] = hash(Hashes[Next], asuint16(HLSL)); ++Next;
#include "portable.def"
  }
}
