// BIND: u0 buffer u32 size=5
// BIND: c0 buffer u32 binding=10 = 1
// BIND: u1 buffer u32 = 1 2 4 8 16
// BIND: c1 buffer u32 binding=11 = 4
// BIND: u2 buffer f32 size=4
// BIND: c2 buffer u32 binding=12 = 0
// BIND: u3 buffer u32 = 0 0
// BIND: c3 buffer u32 binding=13 = 9
[[vk::counter_binding(10)]] RWStructuredBuffer<uint> Counted : register(u0);
[[vk::counter_binding(11)]] ConsumeStructuredBuffer<uint> Source : register(u1);
[[vk::counter_binding(12)]] AppendStructuredBuffer<float2> Sink : register(u2);
[[vk::counter_binding(13)]] RWStructuredBuffer<uint> Out : register(u3);

[shader("compute")] [numthreads(3, 1, 1)]
void main(uint I : SV_GroupIndex) {
  // EXPECT: u0 = 0 7 7 7 0
  // EXPECT: c0 = 4
  Counted[Counted.IncrementCounter()] = 7;
  // EXPECT: u3 = 14 21
  // EXPECT: c1 = 1
  // EXPECT: c3 = 6
  InterlockedAdd(Out[0], Source.Consume());
  InterlockedAdd(Out[1], Out.DecrementCounter());
  // EXPECT: u2 = 0.5 2 0 0
  // EXPECT: c2 = 1
  if (I == 2)
    Sink.Append(float2(0.5, I));
}
