// BIND: t1 buffer u32 = 1 0 1 1
StructuredBuffer<bool> In : register(t1);

// BIND: u0 buffer u32x4 size=4
RWStructuredBuffer<uint4> Out : register(u0);

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
  bool2x2 A = bool2x2(In[0], In[1], In[2], In[3]);
  bool2x2 B = bool2x2(In[1], In[1], In[0], In[1]);
  // EXPECT: u0 = 0 0 1 0  1 0 1 1  1 0 1 1  1 0 7 2
  Out[0] = (uint4)and(A, B);
  Out[1] = (uint4)or(A, B);
  Out[2] = (bool4)A;
  Out[3] = uint4(any(B), all(A), (bool)A ? 7 : 8, dot((float4)A, float4(1, 4, 1, 0)));
}
