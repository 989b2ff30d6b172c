// A tbuffer is laid out as a cbuffer is, and takes its register after the other
// views.

// BIND: t0 buffer u32 = 1.0 2.0 3.0 4  5 0 0 0  6 0 0 0x40080000
// BIND: t1 buffer u32 = 1
// BIND: t2 buffer u32 = 7 8.0
// BIND: out.A0 buffer f32x4
// BIND: out.B0 buffer f32x4
// EXPECT: out.A0 = 1 2 3 4
// EXPECT: out.B0 = 6 3 7 8

tbuffer Block : register(t0) {
  float3 Vector;
  int Integer;
  uint List[2];
  double Wide;
};
struct Pair { uint First; float Second; };
TextureBuffer<Pair> Both;
StructuredBuffer<uint> Which;

[shader("vertex")]
void main(out float4 A : A, out float4 B : B) {
  A = float4(Vector, Integer);
  B = float4(List[Which[0]], (float)Wide, Both.First, Both.Second);
}
