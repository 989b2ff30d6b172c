// A container asks for exactly the optional features that its code uses.

// DEFINE: %{needs} = needs() { \
// DEFINE:   clang-f16-dxc -T cs_6_7 -enable-16bit-types %s "-DCODE=$2" -Fo %t && \
// DEFINE:   test "$(obj2yaml %t | sed -n '/SFI0/,/ISG1/s/: *true//p' | xargs)" = "$1" && \
// DEFINE:   { ! command -v dxv || dxv %t; }; }; needs

// RUN: %{needs} "" "Out[0] = f32tof16(f16tof32(X) * 3)"
// RUN: %{needs} "" "Out[0] = asuint(step(2.5, Narrow[X]) + select(X > 1, Narrow[0], 0.1))"
// RUN: %{needs} NativeLowPrecision "Out[0] = select(X > 1, step(half(X), 2.5h), half(X))"
// RUN: %{needs} NativeLowPrecision "Out[0] = half(X) * 3"
// RUN: %{needs} Doubles "Out[0] = float(asdouble(X, X) * 3)"
// RUN: %{needs} "Doubles DX11_1_DoubleExtensions" "Out[0] = 3 / double(X)"
// RUN: %{needs} Int64Ops "Out[0] = uint64_t(X) * X >> 32"
// RUN: %{needs} WaveOps "Out[0] = WaveActiveSum(X)"
// RUN: %{needs} "" "Out[0] = Narrow[X]"
// RUN: %{needs} TypedUAVLoadAdditionalFormats "Out[0] = Wide[X].y"
// RUN: %{needs} Max64UAVs "Many[X][0] = 1"
// RUN: %{needs} "Int64Ops AtomicInt64OnTypedResource" "InterlockedAdd(Longs[0], X)"
// RUN: %{needs} "Int64Ops AtomicInt64OnGroupShared" "InterlockedAdd(Sum, X); Out[0] = Sum"
// RUN: %{needs} AdvancedTextureOps "Out[0] = Depth.SampleCmpLevel(Less, 0, 0.5, X)"

RWStructuredBuffer<uint> Out;
RWBuffer<float> Narrow, Many[9];
RWBuffer<float4> Wide;
RWBuffer<uint64_t> Longs;
Texture2D<float> Depth;
SamplerComparisonState Less;
groupshared uint64_t Sum;

[numthreads(4, 1, 1)]
void main(uint X : SV_GroupIndex) { CODE; }
