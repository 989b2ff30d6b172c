// An expression means the same wherever it stands, and is evaluated once.

// BIND: t0 buffer u32 = 0 1 2 3
// BIND: u1 buffer u32x4 size=15
StructuredBuffer<uint> In : register(t0);
RWStructuredBuffer<uint4> Out : register(u1);

int2 truth(int2 X = int2(1, 2) > 1) { return X; }
template <class T> T truthAs(T X = int2(1, 2) > 1) { return X; }
template <int N> int given() { return N; }

static uint Calls = 0;
uint next() { return ++Calls; }
uint2 nextPair() { return next().xx; }

template <class T> uint4 everything(T X) {
  float2x2 M = {X, uint2(In[2], In[3]), 4};
  M._12_21 += 1;
  float3 V = float3(1.0.xx, X);
  V++;
  uint Sum = (V > 2).x + (V >= 2).y + max(1, 2) * (X ? 1 : 2);
  return uint4(M._12_21, Sum, mul(M, M)[0][0]);
}

static const uint2x2 Square = {1, 2, 3, 4};
template <class T> T corner(T X = Square * uint2x1(1, 1)) { return X; }

struct Tag {};
struct Tagged { uint First; Tag Kind; uint2 Rest; };
struct Twin { uint3 All; };
struct Longer : Tagged { uint More; };
template <class T> T firstOf(Longer L, T Scale) { return ((Tagged)L).First / 4 * Scale; }
struct Counter {
  static const uint2 Start = uint2(5, 6);
  static uint Shared;
  uint Value;
  template <class T> T as() { return Value; }
  Counter operator+(float By) { Counter C = {Value + (uint)By}; return C; }
  Counter operator+(float3 By) { return (Counter)0; }
};
uint Counter::Shared = 7;

struct sample { uint _m00; };
enum Flags { A = 1, B = 2 };

void split(out float2 Both, inout int Count) { Both = float2(8, 9); ++Count; }

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
  // EXPECT: u1 = 0 1 0 1   1 12 7 2   3 4 3 13   3 4 3 13 \
  //              1 2 2 3   0 9 0 3    4 4 5 1    5 7 3 2 \
  //              1 2 3 4   8 9 2 1    3 3 2 3    3 3 1 3 \
  //              4 2 8 9    4 5 6 4    4 8 9 4
  Out[0] = uint4(truth(), truthAs<int2>());

  float3 V = In[1];
  uint Case = 0;
  switch (In[1]) {
  case -1: Case = 6; break;
  case (int)(16777217.0 - 16777216.0): Case = 7; break;
  }
  float1 One = In[2];
  float3 Spread = One;
  Out[1] = uint4(given<(1 > 0) + (0 > 1)>(), sizeof V, Case, Spread.z);

  Out[2] = everything(In[1]);
  Out[3] = everything((min16float)In[1]);

  // In order, once each, and not from a branch that is not taken.
  Out[4] = uint4(next(), nextPair(), next());
  uint N = 0;
  Out[5] = uint4(N, In[0] ? uint2(nextPair().x, N++).x : 9, N, Calls);
  Tagged Across = {nextPair(), next()};
  Out[6] = uint4(Across.First, Across.Rest, Across.Rest.y == Calls);

  const Counter Fixed = {In[3]};
  Out[7] = uint4(Counter::Start.x, Counter::Shared, Fixed.as<int>(), (Fixed + -1.0 * -1).Value - 2);

  uint2 Steps = uint2(In[1], In[2]);
  uint2 Before = Steps++;
  Out[8] = uint4(Before, ++Steps);

  float2x2 M = 0;
  float Count = In[1];
  split(M._22_11, Count);
  Out[9] = uint4(M._m11, M._m00, Count, all(float4(9, 0, 0, 8) == M));

  float First = 1, Index = 3;
  uint _m00 = In[Index];
  sample Named = {_m00};
  min16uint Small = _m00;
  Flags Both = A | B;
  Out[10] = uint4(_m00, Named._m00, Small & B, Both);

  Out[11] = uint4(Steps[In[0]].xx, corner<uint2>());

  // A cast to a base names the object itself.
  Longer Whole = {1, 1, 1, 2};
  Tagged Part = {4, 5, 6};
  (Tagged)Whole = Part;
  split(((Tagged)Whole).Rest, Count);
  Out[12] = uint4(Whole.First, Whole.More, Whole.Rest);

  Twin Same = Part, Again;
  Again = Part;
  Out[13] = uint4(Same.All, Again.All.x);
  Tagged Listed[1] = {(Tagged)Whole};
  Out[14] = uint4((uint3)(Tagged)Whole, Listed[0].First * firstOf(Whole, 1));
}
