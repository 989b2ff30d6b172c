// Each way of naming a ConstantBuffer reads the right one.

struct Base { uint First; };
struct Block : Base {
  uint Table[2];
  uint sum() { return First + Table[1]; }
};

ConstantBuffer<Block> Unused : register(b9);
// BIND: b1 buffer u32 = 1 0 0 0  2 0 0 0  3 0 0 0
ConstantBuffer<Block> Single : register(b1);
// BIND: b2 buffer u32 = 10 0 0 0  20 0 0 0  30 0 0 0
// BIND: b3 buffer u32 binding=2 element=1 = 11 0 0 0  21 0 0 0  31 0 0 0
ConstantBuffer<Block> Pair[2] : register(b2);
// BIND: b4 buffer u32 = 40 0 0 0  50 0 0 0  60 0 0 0
// BIND: b5 buffer u32 binding=4 element=1 = 41 0 0 0  51 0 0 0  61 0 0 0
// BIND: b6 buffer u32 binding=4 element=2 = 42 0 0 0  52 0 0 0  62 0 0 0
// BIND: b7 buffer u32 binding=4 element=3 = 43 0 0 0  53 0 0 0  63 0 0 0
ConstantBuffer<Block> Grid[2][2] : register(b4);
// BIND: t8 buffer u32 = 0 1
StructuredBuffer<uint> In : register(t8);
// BIND: u0 buffer u32x4 size=5
RWStructuredBuffer<uint4> Out : register(u0);

template <class T> T scale(T X) { return X * Single.Table[1]; }
uint last(Block Blocks[2]) { return Blocks[1].Table[1]; }
uint first(ConstantBuffer<Block> One) { return One.First; }
static const uint AtStart = Pair[1].Table[0];

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
  uint Zero = In[0], One = In[1];
  // EXPECT: u0 = 3 6 9 21   10 31 30 31   41 62 53 61   4 42 31 63   11 1 42 1
  Out[0] = uint4(scale(One), scale(uint2(2, 3)), AtStart);
  Out[1] = uint4(Pair[0].First, Pair[1].Table[1], Pair[0].Table[One], Pair[One].Table[One]);
  Out[2] = uint4(Grid[Zero][One].First, Grid[One][0].Table[1], Grid[1][One].Table[Zero],
                 Grid[0][NonUniformResourceIndex(One)].Table[1]);
  Out[3] = uint4(Single.sum(), Pair[One].sum(), last(Pair), last(Grid[One]));
  Block Chosen = Single;
  if (Zero)
    Chosen = Pair[1];
  Out[4] = uint4(first(Pair[One]), first(Single), ((Base)Grid[1][Zero]).First, Chosen.First);
}
