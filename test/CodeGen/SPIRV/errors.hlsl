// What cannot be made legal is an error at its line, for both outputs.

// DEFINE: %{refuse} = refuse() { for Output in -spirv -nologo; do \
// DEFINE:   not clang-f16-dxc -T cs_6_0 $Output -D$1 %s -Fo %t 2> %t.err && test ! -e %t && \
// DEFINE:   FileCheck %s --check-prefix=$1 < %t.err || return; done; }; refuse

// RUN: rm -f %t
// RUN: %{refuse} RECURSION
// RUN: %{refuse} UNDEFINED
// RUN: %{refuse} CHOICE
// RUN: %{refuse} OFFSET
// RUN: %{refuse} ATOMIC
// RUN: %{refuse} DERIVATIVE
// RUN: %{refuse} BOUNDS
// RUN: %{refuse} GROWTH

RWStructuredBuffer<uint> Out, Other;
Texture2D<float> Image;
SamplerState Sampler;

uint undefined(uint);
// RECURSION: errors.hlsl:[[@LINE+1]]:{{.*}} error: {{.*}} is recursive
uint recursive(uint X) { return X ? recursive(X - 1) * X : 1; }

// GROWTH: errors.hlsl:[[@LINE+1]]:{{.*}} error: {{.*}} past 500000 instructions
template <int N> uint grow(uint X) { return grow<N - 1>(grow<N - 1>(X)); }
template <> uint grow<0>(uint X) { return X * X + 1; }

[numthreads(1, 1, 1)] void main(uint I : SV_GroupIndex) {
  uint Local[2] = {I, 1};
#if RECURSION
  Out[0] = recursive(I);
#elif UNDEFINED
  // UNDEFINED: errors.hlsl:[[@LINE+1]]:{{.*}} error: 'undefined(unsigned int)' is not defined
  Out[0] = undefined(I);
#elif CHOICE
  RWStructuredBuffer<uint> Either = Out;
  if (I)
    Either = Other;
  // CHOICE: errors.hlsl:[[@LINE+1]]:{{.*}} error: cannot tell which resource this uses
  Either[0] = 1;
#elif OFFSET
  // OFFSET: errors.hlsl:[[@LINE+1]]:{{.*}} error: a texel offset must be constant
  Out[0] = Image.Load(int3(0, 0, 0), int2(I, 0));
#elif ATOMIC
  // ATOMIC: errors.hlsl:[[@LINE+1]]:{{.*}} error: an atomic operation needs groupshared memory
  InterlockedAdd(Local[0], 1);
#elif DERIVATIVE
  // DERIVATIVE: errors.hlsl:[[@LINE+1]]:{{.*}} error: {{'Sample' is not supported in compute shaders|derivatives need a group}}
  Out[0] = Image.Sample(Sampler, float2(I, 0));
#elif BOUNDS
  uint Past = 2;
  // BOUNDS: errors.hlsl:[[@LINE+1]]:{{.*}} error: the array index is out of bounds
  Out[0] = Local[Past];
#elif GROWTH
  Out[0] = grow<40>(I);
#endif
}
