// RUN: clang-f16-dxc -T ps_6_2 -enable-16bit-types -Wf16 -fsyntax-only -Xclang -verify %s
// Both are off by default.
// RUN: clang-f16-dxc -T ps_6_2 -enable-16bit-types -WX -fsyntax-only %s

Texture2D Image;
SamplerState Linear;
float2 Scale;
uint2 Origin;
struct Pixel { float4 Position : SV_Position; float2 Place : TEXCOORD; };

void threads(uint3 Id : SV_DispatchThreadID, uint3 Local : SV_GroupThreadID) {
  half2 Direct = (half2)Id.xy / 3840.0; // expected-warning {{this position from 'Id' becomes a 'half'}}
  uint2 Kept = Id.xy;
  min16float2 Centre = Kept + 0.5;      // expected-warning {{becomes a 'min16float'}}
  half2 Place = (Kept + 0.5) * Scale;   // expected-warning {{position from 'Id'}}
  Image.SampleLevel(Linear, Place, 0);

  half2 Vignette = Id.xy * Scale, InGroup = Local.xy, InTile = Id.xy % 8, Tile = Id.xy / 64;
  half2 Relative = Id.xy - Origin, Layer = Id.z;
  uint2 Changed = Id.xy;
  Changed.xy &= 15;
  half2 Small = Changed;
  Image.SampleLevel(Linear, (Id.xy + 0.5) * Scale, 0);
}

half promotions(half X, half2 V, float F) {
  half A = X * 0.5f + V.x;  // expected-warning {{0.5 is a float, so this 'half' arithmetic is done in 32 bits}}
  V = -2.0f * V;            // expected-warning {{2 is a float}}
  A += X * 3.0f;            // expected-warning {{3 is a float}}
  half Untyped = X * 0.5, Meant = (half)(X * 0.5f), Ranged = X * F * 0.5f, Tiny = X * 1e-6f * X;
  float Wide = X * 0.5f;
  half Constant = 2.0f * 0.5f;
  return A;
}

float4 main(Pixel In) : SV_Target {
  half2 At = In.Position.xy; // expected-warning {{position from 'Position'}}
  half Depth = In.Position.z;
  return Image.Sample(Linear, (half2)In.Place);
}
