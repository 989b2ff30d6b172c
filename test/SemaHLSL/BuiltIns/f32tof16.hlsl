// RUN: clang-f16-dxc -T lib_6_8 -enable-16bit-types -fsyntax-only -Xclang -verify %s
// RUN: clang-f16-dxc -T lib_6_8 -enable-16bit-types -fsyntax-only -WX -Wno-f16-hlsl-conversion %s

#define GIVES(Type, Call) _Static_assert(__is_same(decltype(Call), Type), "")

void results(float f, float1 f1, float3 f3, half4 h4, float2x3 m, uint2 u2, uint3x2 um) {
  GIVES(uint, f32tof16(f));
  GIVES(uint1, f32tof16(f1));
  GIVES(uint3, f32tof16(f3));
  GIVES(uint4, f32tof16(h4));
  GIVES(uint2x3, f32tof16(m));
  GIVES(float, f16tof32(0x3c00));
  GIVES(float2, f16tof32(u2));
  GIVES(float3x2, f16tof32(um));
}

uint converts(float f, half h, uint u, int2 i2, bool b, double d) {
  uint sum = f32tof16(f) + f32tof16(h) + f32tof16((float)u);
  sum += f32tof16(1) + f32tof16(-2) + f32tof16(0.5) + f32tof16(true) + f32tof16(3u);
  sum += f32tof16(u);           // expected-warning {{'f32tof16' converts this 'uint' to 'float' first}}
  sum += f32tof16(i2).y;        // expected-warning {{converts this 'int2'}}
  sum += f32tof16(b);           // expected-warning {{converts this 'bool'}}
  sum += f32tof16(d);           // expected-warning {{converts this 'double'}}
  sum += f32tof16(f32tof16(f)); // expected-warning {{if it is packed already}}
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wf16-hlsl-conversion"
  sum += f32tof16(u);
#pragma clang diagnostic pop
  return sum + f32tof16(u); // expected-warning {{converts this 'uint'}}
}
