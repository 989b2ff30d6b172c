// Prints the job for portable.hlsl, with the results that the CPU gets.
#include <f16math.h>
#include <stdint.h>
#include <stdio.h>

typedef _Float16 half;
typedef uint32_t uint;
#define CAST(To, From, X) ((union { From In; To Out; }){X}.Out)
#define asfloat16(X) CAST(half, uint16_t, X)
#define asfloat(X) CAST(float, uint, X)
#define asuint(X) CAST(uint, float, X)
#include "portable.h"

int main(void) {
  printf("DISPATCH: 1\nBIND: u0 buffer u32 size=%d\nEXPECT: u0 =", 64 * CASES);
  for (uint Thread = 0; Thread < 64; ++Thread) {
    uint Hashes[CASES] = {0};
    for (uint I = Thread << 10; I < (Thread + 1) << 10; I += STEP) {
      DECLARE_INPUTS(I)
      uint *Next = Hashes;
#define CASE(HLSL, C) *Next = hash(*Next, CAST(uint16_t, half, C)), ++Next;
#include "portable.def"
    }
    for (uint Case = 0; Case < CASES; ++Case)
      printf(" %#x", Hashes[Case]);
  }
  puts("");
}
