// Signed and unsigned bit-fields share a word in DXIL, and not in SPIR-V.

struct Bits {
  uint A : 1;
  // SPIRV-DAG: Bits.B: at 4
  int B : 4;
  // SPIRV-DAG: Bits.C: at 8
  uint C : 3;
  uint D : 3;
  // DXIL-DAG: After: at 4
  // SPIRV-DAG: Bits.After: at 12
  float After;

  // This has the struct laid out before its definition ends.
  uint size() { return sizeof(Bits); }
};

template <class T> struct Mixed {
  uint Low : 8;
  T High : 8;
  // DXIL-DAG: Last: at 4
  // SPIRV-DAG: Mixed.Last: at 8
  float Last;
};

// sizeof follows DXIL in both.
typedef int SizeIsEight[sizeof(Bits) == 8 ? 1 : -1];

RWStructuredBuffer<Bits> Out;
RWStructuredBuffer<Mixed<int> > Other;

[numthreads(1, 1, 1)] void main() {
  Out[1].B = Other[0].High;
  Out[1].After = Other[0].Last;
}
