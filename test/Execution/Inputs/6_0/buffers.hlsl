// Each word holds its own position. The layouts here are the same in Direct3D
// and in Vulkan.

// BIND: t1 buffer u32 = 0..15
// BIND: t2 buffer u32 = 0..15
// BIND: b3 buffer u32 = 0..31
// BIND: b4 buffer u32 = 0..7
// BIND: t5 buffer u32 space=1 binding=5 = 50
// BIND: t6 buffer u32 space=1 binding=5 element=1 = 60
struct Item {
  uint3 Head;
  uint Middle;
  uint2 Tail[2];
};
struct Settings {
  uint2 First;
  uint4 Second;
};
StructuredBuffer<Item> Items : register(t1);
ByteAddressBuffer Raw : register(t2);
cbuffer Block : register(b3) {
  uint One;
  uint2 Pair;
  uint Spread[2];
  uint4 Row;
  uint2x2 Columns;
  row_major uint2x2 Rows;
};
ConstantBuffer<Settings> Constants : register(b4);
StructuredBuffer<uint> Several[2] : register(t5, space1);

// BIND: u0 buffer u32 size=28
RWByteAddressBuffer Out : register(u0);

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
  // EXPECT: u0 = \
  //   8 9 10 11 \
  //   14 15 3 4 \
  //   5 1 2 8 \
  //   13 20 17 25 \
  //   28 1 6 0 \
  //   50 60
  uint I = Raw.Load(4);
  Item Second = Items[I];
  Out.Store4(0, uint4(Second.Head, Second.Middle));
  Out.Store2(16, Items[I].Tail[I]);
  Out.Store3(24, Raw.Load3(12));
  Out.Store2(36, Pair);
  Out.Store(44, Spread[I]);
  Out.Store4(48, uint4(Row[I], Columns[0][1], Columns[1][0], Rows[0][1]));
  Out.Store4(64, uint4(Rows[1][0], Constants.First.y, Constants.Second.z, One));
  Out.Store2(80, uint2(Several[0][0], Several[I][0]));
}
