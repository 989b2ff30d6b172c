StructuredBuffer<float4> In : register(t0);
RWStructuredBuffer<uint4> Out : register(u1);

[numthreads(64, 1, 1)]
void main(uint ID : SV_DispatchThreadID) { Out[ID] = f32tof16(In[ID]); }
