// RUN: clang-f16-dxc -T lib_6_8 -enable-16bit-types -Wf16 -fsyntax-only -Xclang -verify=expected,native -Xclang -verify-ignore-unexpected=note %s
// Without 16-bit types a half is a float, and only f32tof16 narrows.
// RUN: clang-f16-dxc -T lib_6_8 -Wf16 -fsyntax-only -Xclang -verify -Xclang -verify-ignore-unexpected=note %s

static const float Epsilon = 1e-9;

uint packs(float x) {
  uint sum = f32tof16(65504.0) + f32tof16(6e-8) + f32tof16(0) + f32tof16(x * 1e9);
  sum += f32tof16(1e5);              // expected-warning {{65504}}
  sum += f32tof16(Epsilon);          // expected-warning {{becomes 0}}
  sum += f32tof16(float2(1, 1e6)).y; // expected-warning {{65504}}
  return sum;
}

half constants(half x) {
  half mask = -1e9f;         // native-warning {{infinity}}
  half tiny = Epsilon;       // native-warning {{becomes 0}}
  half2 pair = half2(1, 7e4); // native-warning {{infinity}}
  x += 1e-9;                 // native-warning {{becomes 0}}
  x = max(x, -1e9);          // native-warning {{infinity}}
  x = x * 1e6;               // native-warning {{infinity}}
  float wide = x * 1e6f;
  return mask + tiny + pair.y + (half)wide + 65504.0;
}

half loops(StructuredBuffer<half> data, uint count) {
  half sum = 0;
  for (uint i = 0; i < count; ++i)
    sum += data[i]; // native-warning {{accumulate in 'float'}}
  for (half h = 0; h < 4096; h += 1) // native-warning {{4096}}
    count++;
  return sum;
}
