// What Direct3D's validator would refuse is an error, and leaves no file.

// DEFINE: %{refuse} = refuse() { \
// DEFINE:   not clang-f16-dxc -T cs_6_0 %s "-DCODE=$1" $3 -Fo %t 2> %t.log && \
// DEFINE:   grep -F "error: $2" %t.log && test ! -e %t; }; refuse

// RUN: clang-f16-dxc -T cs_6_0 %s "-DCODE=Out[0] = X" -DTHREADS=16,1,64 -Fo %t && rm %t
// RUN: %{refuse} "" "total number of threads cannot exceed 1024" -DTHREADS=32,32,2
// RUN: %{refuse} "" "numthreads of 'main' must give 1 to 1024 threads, and at most 64 along z" -DTHREADS=1,1,65
// RUN: %{refuse} "Shared[X] = 1; Out[0] = Shared[1]" "groupshared data takes 32772 bytes; Direct3D allows 32768"
// RUN: %{refuse} "Out[0] = Large[0].Words[X]" "'Large' has a type of 2052 bytes; Direct3D allows 2048"
// RUN: %{refuse} "Out[0] = Rows[X].x" "'Constants' has a type of 65552 bytes; Direct3D allows 65536"
// RUN: %{refuse} "Out[0] = Alias[0]" "'Alias' shares a register with 'Out'"
// RUN: %{refuse} "Out[Out.IncrementCounter()] = Out.DecrementCounter()" "the counter of 'Out' cannot be both"
// RUN: %{refuse} "Coherent.IncrementCounter()" "'Coherent' cannot both have a counter and be globallycoherent"
// RUN: %{refuse} "Out[0] = Plane.Load(0, int2(8, 0))" "a texel offset must be between -8 and 7"
// RUN: %{refuse} "Out[0] = Plane.SampleLevel(Point, 0, 0, int2(0, -9))" "a texel offset must be between -8 and 7"
// RUN: %{refuse} "Out[0] = Integers.SampleLevel(Point, 0, 0)" "sampling a texture of integers needs shader model 6.7"
// RUN: %{refuse} "Out[0] = Plane.SampleCmpLevel(Less, 0, 0, 1)" "SampleCmpLevel needs shader model 6.7"
// RUN: %{refuse} "InterlockedAdd(Longs[0], X)" "64-bit atomics need shader model 6.6"
// RUN: %{refuse} "uint I = 2; Out[0] = Pair[I][0]" "the index into 'Pair' is out of bounds"
// RUN: %{refuse} "uint I = 8193; Out[0] = Shared[I]; Shared[X] = 1" "the array index is out of bounds"
// RUN: %{refuse} "for (;;) Out[X]++" "this loop never ends"

#ifndef THREADS
#define THREADS 1, 1, 1
#endif

struct Block { uint Words[513]; };
StructuredBuffer<Block> Large;
cbuffer Constants { uint4 Rows[4097]; };
RWStructuredBuffer<uint> Out : register(u0);
RWBuffer<uint> Alias : register(u0);
RWStructuredBuffer<uint64_t> Longs;
globallycoherent RWStructuredBuffer<uint> Coherent;
Buffer<uint> Pair[2];
Texture2D<float> Plane;
Texture2D<uint> Integers;
SamplerState Point;
SamplerComparisonState Less;
groupshared uint Shared[8193];

[numthreads(THREADS)]
void main(uint X : SV_GroupIndex) { CODE; }
