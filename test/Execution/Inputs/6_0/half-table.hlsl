// LLVM 3.7 has no packed form for a constant array of halves.

// BIND: u0 buffer f32 size=3
// EXPECT: u0 = 0.5 0 -3
RWStructuredBuffer<float> Out : register(u0);
static const min16float Table[3] = {0.5, 0, -3};

[shader("compute")] [numthreads(3, 1, 1)]
void main(uint I : SV_GroupIndex) { Out[I] = Table[I]; }
