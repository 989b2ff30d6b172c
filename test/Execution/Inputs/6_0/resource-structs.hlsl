// A global struct may hold resources, and in a cbuffer constants beside them.

struct Source { Buffer<uint> Values; };
struct Sources : Source {
  Buffer<uint> More[2];
  uint sum(uint I) { return Values[I] + More[1][I]; }
};
struct Scaled {
  uint Factor;
  Buffer<uint> Values;
  uint2 Table[2];
};

// BIND: t0 texels u32 = 1 2
// BIND: t1 texels u32 = 10 20
// BIND: t2 texels u32 binding=1 element=1 = 100 200
Sources All : register(t0);
// BIND: b4 buffer u32 = 3 0 0 0  4 5 0 0  6 7 0 0  8 0 0 0
// BIND: t3 texels u32 = 1000 2000
cbuffer Block : register(b4) {
  Scaled Mixed : register(t3);
  uint4 After;
}
// BIND: u5 buffer u32x4 size=2
RWStructuredBuffer<uint4> Out : register(u5);

uint first(Source From) { return From.Values[0]; }
uint scale(Scaled S, uint I) { return S.Factor * S.Values[I]; }
static const uint AtStart = All.More[0][1];

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
  uint One = All.Values[0];
  // EXPECT: u5 = 202 1 20 10   6000 7 4 8
  Out[0] = uint4(All.sum(One), first((Source)All), AtStart, All.More[0][0]);
  Out[1] = uint4(scale(Mixed, One), Mixed.Table[One].y, Mixed.Table[0].x, After.x);
}
