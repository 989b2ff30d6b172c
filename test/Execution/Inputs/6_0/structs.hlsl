// BIND: t0 buffer u32 = 0..15
// BIND: u1 buffer u32 size=14
// BIND: u2 buffer u32 = 0 0 0xf8 0
struct Flags {
  uint Kind : 3;
  uint Level : 29;
  int Bias : 8;
  int Count : 20;
};
StructuredBuffer<uint> In : register(t0);
RWStructuredBuffer<uint> Out : register(u1);
RWStructuredBuffer<Flags> Packed : register(u2);

struct Base {
  uint A;
  uint get() { return A; }
  uint twice();
};
uint Base::twice() { return 2 * A; }
struct Derived : Base { uint B; };
struct Target { RWStructuredBuffer<uint> Words; };

uint read(const Base Value) { return Value.get() + Value.twice(); }

static uint Calls = 0;
uint3 count() { return ++Calls; }

template <typename T> struct Box {
  T Value;
  T scale(int) { return Value; }
  T scale(float) { return 2 * Value; }
  T sum() { return scale(1) + scale(1.0f); }
  T lists() {
    uint4 Made = uint4(uint2(count().x, 5), uint2(1, 2));
    uint Listed[4] = {count(), Made.y};
    return Listed[1] + Listed[3];
  }
};

groupshared struct { uint Key; } Shared[2];

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
  // EXPECT: u1 = 3 4 9 7 21 7 2 6 1 -2 8 31 5 11
  Derived First = {In[3], 4}, Second;
  Second = First;
  Out[0] = Second.get();
  Out[1] = Second.B;
  Out[2] = read((Base)Second);

  Target Where;
  Where.Words = Out;
  Where.Words[3] = 7;

  Box<uint> Boxed = (Box<uint>)In[7];
  Out[4] = Boxed.sum();
  Out[5] = Boxed.lists();
  Out[6] = Calls;

  Shared[In[1]].Key = 6;
  Out[7] = Shared[1].Key;

  // EXPECT: u2 = 0xf9 0x7fe 0xf8 0
  Flags Bits = {In[9], 31, -In[2], 7};
  Packed[0] = Bits;
  Out[8] = Bits.Kind;
  Out[9] = Bits.Bias;
  Out[10] = sizeof(Flags);
  Out[11] = Packed[1].Level;

  float Lone = {In[5]};
  Out[12] = Lone;
  Base Only = {11};
  Out[13] = Only.A;
}
