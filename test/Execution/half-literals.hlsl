// An unsuffixed literal takes the type of the other operand, as in DXC.
// RUN: clang-f16-dxc -T cs_6_2 -enable-16bit-types %s -Fo %t && run-dxil %t %s

// BIND: t0 buffer f16 = 2048 3
// BIND: u1 buffer f32 size=6
StructuredBuffer<half> In : register(t0);
RWStructuredBuffer<float> Out : register(u1);

float width(half A, half B) { return 16; }
float width(float A, float B) { return 32; }

[numthreads(1, 1, 1)]
void main() {
  // EXPECT: u1 = 2048 2049 2048 16 32 65534
  Out[0] = In[0] + 1.0;
  Out[1] = In[0] + 1.0f;
  Out[2] = max(In[0], 2049.0);
  Out[3] = width(In[1], 0.5);
  Out[4] = width(In[1], 0.5f);
  uint16_t Top = -(int16_t)In[1] + 2;
  Out[5] = Top * 2;
}
