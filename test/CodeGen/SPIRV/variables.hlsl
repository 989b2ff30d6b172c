// Each kind of type, through each kind of variable.

// REQUIRES: lavapipe, run-spirv
// DEFINE: %{run} = run() { for Type in "$@"; do \
// DEFINE:   clang-f16-dxc -T cs_6_2 -enable-16bit-types -no-warnings -DT=$Type %s -Fo %t -spirv && \
// DEFINE:   run-spirv %t %s && \
// DEFINE:   clang-f16-dxc -T cs_6_2 -enable-16bit-types -no-warnings -DT=$Type %s -Fo %t && \
// DEFINE:   run-dxil %t %s || return; done; }; run
// RUN: %{run} bool bool3 bool2x2 half3 int16_t float2x3 uint64_t2 double

// DISPATCH: 1
// BIND: u0 buffer u32 size=2
// BIND: u1 buffer u32 size=256
// EXPECT: u0 = 0x0000 0x3fff
struct Holder {
  bool Flag;
  T One, Two[2];
};
RWStructuredBuffer<uint> Out : register(u0);
RWStructuredBuffer<Holder> Memory : register(u1);
groupshared T Shared[2];
groupshared Holder SharedHolders[2];
static T Static[2];
static const T Table[2] = {(T)0, (T)1};

void set(uint I, out T X) { X = (T)I; }
void exchange(inout T X, inout T Y) { T Old = X; X = Y; Y = Old; }
void fill(uint I, out T X[2]) { X[I] = (T)I; X[1 - I] = (T)0; }
T choose(uint I, T X[2]) { return X[I]; }
Holder make(uint I) { Holder H = (Holder)0; set(I, H.One); fill(I, H.Two); return H; }

[numthreads(2, 1, 1)] void main(uint I : SV_GroupIndex) {
  T A, B = (T)0, Pair[2];
  set(I, A);
  exchange(A, B);
  fill(I, Pair);
  set(I, Static[I]);
  set(I, Shared[I]);
  Holder Local = make(I), Zero = (Holder)0;
  SharedHolders[I] = Local;
  Memory[I] = Local;
  set(I, Memory[I + 2].Two[I]);
  AllMemoryBarrierWithGroupSync();
  Holder Chosen = Zero, Loaded = Memory[I];
  if (I)
    Chosen = SharedHolders[I];
  T Results[14] = {B, Pair[I], choose(I, Pair), Static[1], Shared[I], Table[I], Local.One,
                   make(I).Two[I], SharedHolders[I].Two[I], Memory[I].One, Memory[I + 2].Two[I],
                   Loaded.Two[I], Chosen.One, choose(I, Memory[I].Two)};
  uint Bits = any(A) << 14;
  [loop] for (uint K = 0; K < 14; ++K)
    Bits |= (I ? all(Results[K]) : any(Results[K])) << K;
  Out[I] = Bits;
}
