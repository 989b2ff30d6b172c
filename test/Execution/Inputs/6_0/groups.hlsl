// DISPATCH: 1 2 1
// BIND: u0 buffer u32 size=16
// BIND: u1 buffer f32 size=16
RWStructuredBuffer<uint> IDs : register(u0);
RWStructuredBuffer<float> Out : register(u1);

struct Cell {
  uint Key;
  float2 Value;
};
groupshared Cell Cells[8];
static const float Weights[4] = {1, 10, 100, 1000};

[shader("compute")] [numthreads(2, 2, 2)]
void main(uint3 Thread : SV_DispatchThreadID, uint3 Group : SV_GroupID,
          uint3 Local : SV_GroupThreadID, uint I : SV_GroupIndex) {
  // EXPECT: u0 = 0x0000 0x0001 0x1010 0x1011 0x0100 0x0101 0x1110 0x1111 \
  //              0x0020 0x0021 0x1030 0x1031 0x0120 0x0121 0x1130 0x1131
  uint Slot = 8 * Group.y + I;
  IDs[Slot] = Thread.x | Thread.y << 4 | Thread.z << 8 | Local.y << 12;

  // EXPECT: u1 = 7000.5 600.5 50.5 4.5 3000.5 200.5 10.5 0.5 \
  //              7001.5 601.5 51.5 5.5 3001.5 201.5 11.5 1.5
  Cells[I].Key = I % 4;
  Cells[I].Value = float2(I, Group.y + 0.5);
  GroupMemoryBarrierWithGroupSync();
  Cell Other = Cells[7 - I];
  float Scaled[4];
  [loop] for (uint K = 0; K < 4; ++K)
    Scaled[K] = Weights[K] * Other.Value.x;
  Out[Slot] = Scaled[Other.Key] + Other.Value.y;
}
