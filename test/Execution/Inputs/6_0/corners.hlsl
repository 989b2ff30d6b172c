// What Clang alone crashes on.
// BIND: t0 buffer u32 = 0..15
// BIND: u1 buffer u32 size=7
StructuredBuffer<uint> In : register(t0);
RWStructuredBuffer<uint> Out : register(u1);

struct Tag {};
struct Bits { uint Low : 4; uint High : 4; };
struct Ids { uint Index : SV_GroupIndex; uint3 Thread : SV_DispatchThreadID; };

uint pick(int Key) {
  switch (Key) {
  case 2 + 1: return 30;
  default: return 0;
  }
}

[shader("compute")] [numthreads(1, 1, 1)]
void main(Ids Id) {
  Bits Packed = {In[3], In[9]};
  (Bits)0;
  uint2 Twice = Packed.High.xx;
  uint Flat[6] = {In[1], In[2], In[3], In[4], In[5], In[6]};
  uint Grid[2][3] = Flat;
  uint Copy[2][3] = Grid;
  Out[0] = Twice.x;
  Out[1] = Twice.y + Packed.Low;
  Out[2] = Grid[1][0];
  Out[3] = Copy[0][2];
  Out[4] = pick(In[3]);
  Out[5] = Id.Index + Id.Thread.z + 1;
  Out[6] = (Packed.High.xxx * 0.5).z * 2;
}
// EXPECT: u1 = 9 12 4 3 30 1 9
