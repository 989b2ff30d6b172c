// BIND: t0 buffer u32 = 3 8 5 6 1 2 7 4
// BIND: u1 buffer u32 size=4
// EXPECT: u1 = 1027 1054 63 29
StructuredBuffer<uint> In : register(t0);
RWStructuredBuffer<uint> Out : register(u1);

uint search(uint Key) {
  uint Sum = 0;
  for (uint I = 0; I < In[0]; ++I) {
    for (uint J = I; J < In[1]; ++J) {
      if (In[J] == Key + 5)
        continue;
      if (In[J] + I == Key)
        break;
      if (Sum > 30 * Key + 20)
        return Sum + 1000;
      Sum += In[J];
    }
    if (Sum % 2)
      continue;
    Sum += 3;
  }
  return Sum;
}

[shader("compute")] [numthreads(4, 1, 1)]
void main(uint I : SV_GroupIndex) { Out[I] = search(I); }
