// A copy keeps its values, whether or not it is read in place.

// BIND: t0 buffer u32 = 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16
// BIND: t3 buffer u32 = 20 21 22 23 24 25 26 27
// BIND: u1 buffer u32 size=16
// BIND: u4 buffer u32 = 30 31 32 33 34 35
// EXPECT: u1 = 5 1 20 10  10 10 4 30  15 10 25 11  11 11 106 34
struct Record {
  uint A, B;
  uint2 Pairs[3];
};
struct Row { uint Cells[3]; };
StructuredBuffer<Record> Records : register(t0);
ByteAddressBuffer Bytes : register(t3);
RWStructuredBuffer<uint> Out : register(u1);
RWStructuredBuffer<Row> Rows : register(u4);

uint pick(uint Copy[3], uint I) { return Copy[I]; }

[shader("compute")] [numthreads(2, 1, 1)]
void main(uint I : SV_GroupIndex) {
  Record R = Records[I];
  Out[8 * I] = R.Pairs[I + 1].x;
  // Neighbours that are not one array.
  uint Members[2] = {R.A, R.B};
  Out[8 * I + 1] = Members[I];
  Row Raw = Bytes.Load<Row>(16 * I);
  Out[8 * I + 2] = Raw.Cells[I];

  uint Local[3] = {0, 0, 0};
  Local[I] = 10 + I;
  Out[8 * I + 3] = pick(Local, I);
  uint Before[3] = Local;
  Local[I] = 99;
  Out[8 * I + 4] = Before[I];

  // The original changes in a later round than the one that copied it.
  uint Source[3] = {0, 0, 0}, Sum = 0;
  Source[I] = 10 + I;
  uint Kept[3] = Source;
  [loop] for (uint Round = 0; Round < 2; ++Round) {
    Sum = Kept[I];
    Source[I] = 4 + 102 * I;
  }
  Out[8 * I + 5] = Sum;
  Out[8 * I + 6] = Source[I];

  Row Old = Rows[I];
  Rows[I].Cells[I] = 0;
  Out[8 * I + 7] = Old.Cells[I];
}
