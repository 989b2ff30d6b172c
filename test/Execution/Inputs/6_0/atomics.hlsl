// Every result here is the same in whichever order the threads run.

// BIND: u0 buffer i32 = 1 0xff 0 0 0 0 100 0 5 5
// BIND: u1 buffer u32 = 0 10 7
// BIND: u2 texels u32 = 0 3
// BIND: u3 2d i32 size=2,2
// BIND: u4 2darray u32 size=1,1,2
// BIND: u5 buffer u32 size=3
struct Totals {
  int Sum, And, Or, Xor, Min, Max;
  uint UMin, UMax, Exchanged, Compared;
};
RWStructuredBuffer<Totals> Structured : register(u0);
RWByteAddressBuffer Raw : register(u1);
RWBuffer<uint> Typed : register(u2);
RWTexture2D<int> Plane : register(u3);
RWTexture2DArray<uint> Planes : register(u4);
RWStructuredBuffer<uint> Out : register(u5);

groupshared uint Tickets, Seen, Winner;

[shader("compute")] [numthreads(4, 1, 1)]
void main(uint I : SV_GroupIndex) {
  // EXPECT: u0 = 7 0xf0 15 4 -2 1 0 -1 9 6
  int Signed = int(I) - 2;
  uint Old;
  InterlockedAdd(Structured[0].Sum, I);
  InterlockedAnd(Structured[0].And, ~(1 << I));
  InterlockedOr(Structured[0].Or, 1 << I);
  InterlockedXor(Structured[0].Xor, I + 1);
  InterlockedMin(Structured[0].Min, Signed);
  InterlockedMax(Structured[0].Max, Signed);
  InterlockedMin(Structured[0].UMin, uint(Signed));
  InterlockedMax(Structured[0].UMax, uint(Signed));
  InterlockedExchange(Structured[0].Exchanged, 9, Old);
  InterlockedCompareStore(Structured[0].Compared, 5, 6);

  // EXPECT: u1 = 0 18 8
  Raw.InterlockedAdd(4, 2);
  Raw.InterlockedCompareExchange(8, 7, 8, Old);
  // EXPECT: u2 = 2 5
  InterlockedAdd(Typed[I % 2], 1);
  // EXPECT: u3 = 0 0 -2 0
  InterlockedMin(Plane[uint2(0, 1)], Signed);
  // EXPECT: u4 = 0 15
  InterlockedOr(Planes[uint3(0, 0, 1)], 1u << I);

  // EXPECT: u5 = 4 15 1
  if (I == 0)
    Tickets = Seen = Winner = 0;
  GroupMemoryBarrierWithGroupSync();
  InterlockedAdd(Tickets, 1, Old);
  InterlockedOr(Seen, 1u << Old);
  InterlockedCompareExchange(Winner, 0, I + 1, Old);
  if (Old == 0)
    InterlockedAdd(Out[2], 1);
  GroupMemoryBarrierWithGroupSync();
  Out[0] = Tickets;
  Out[1] = Seen;
}
