// BIND: t0 buffer u32 = 0..15
// BIND: u1 buffer u32x4 size=10
// BIND: b2 buffer u32 = 100..131
// BIND: b3 buffer u32 = 200..207
// BIND: b4 buffer u32 = 300..307
StructuredBuffer<uint> In : register(t0);
globallycoherent RWStructuredBuffer<uint4> Out : register(u1);
cbuffer Placed : register(b2) {
  uint Late : packoffset(c2.y);
  uint2 Early : packoffset(c0.z);
};
struct Pair {
  uint3 First;
  uint2 Second;
};
ConstantBuffer<Pair> Whole : register(b3);
cbuffer Unnamed : register(b4) { struct { uint X, Y; } Point; bool2 Set; };
SamplerState Unused { Filter = MIN_MAG_MIP_LINEAR; };
groupshared uint2 Tally;

uint pick(float A, float B) { return 1; }
uint pick(float3 A, float3 B) { return 2; }
uint pick(int A, int B) { return 3; }
uint pick(uint A, uint B) { return 4; }
uint width(uint A) { return 32; }
uint width(min16uint A) { return 16; }

void flip(out bool Done, inout bool2 Lanes) {
  Done = true;
  Lanes = !Lanes;
}

[shader("compute")] [NumThreads(1, 1, 1)]
void main(int Index : SV_GroupIndex) {
  // EXPECT: u1 = 109 103 205 301   2 4 3 3   32 16 3 4   5 1 3 8 \
  //              1 4 1 0   2 1 0 1   8 7 9 9   1 1 0 0 \
  //              4 6 1 2   0x3ffffffe 256 0xfffffffe 2
  Out[0] = uint4(Late, Early.y, Whole.Second.y, Point.Y);

  float F = In[1];
  Out[1] = uint4(pick(F.xxx, F), pick(In[1], 1), pick(F, Index), pick(Index, 1));

  unsigned int2 Steps = uint2(In[1], 2);
  [Unroll] for (int I = 0; I < 3; ++I)
    Steps++;
  --Steps;
  Out[2] = uint4(width(In[1]), width((min16uint)In[1]), Steps);

  const uint Table[] = {8, 5, 1, 3};
  Out[3] = uint4(Table[F], Table[F * 2.5], In[floor(F * 3.5)], Table[0.5]);

  Tally = 1;
  InterlockedAdd(Tally.y, 3);
  Out[4] = uint4(Tally, Steps > 3 == bool2(false, false));

  // A true lane is 1, and bools add up as integers.
  bool2 Truth = Steps > 3;
  Out[5] = uint4(Truth.y + Truth.y, Truth.y, !Truth.yx);

  Out[6] = msad4(In[9], uint2(0x0201, 0), 0);

  bool Done;
  flip(Done, Truth);
  Out[7] = uint4(Done, Truth, 0);

  // An update works in the wider type, and names its place once.
  uint2 Sizes[1] = {Steps};
  uint Next = 0;
  Sizes[Next++] *= 1.5;
  Out[8] = uint4(Sizes[0], Next, Set.x + Set.y);

  // A literal has 64 bits until it meets a type.
  const int64_t High = 1 << 40;
  int2 Negative = -8;
  Out[9] = uint4(-8 >> In[2], (uint)(High / (1 << 32)), (Negative.x >> In[2].xx).x, (In[1].xx << 33).y);
}
