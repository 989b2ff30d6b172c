// The type of each expression is the one that DXC gives it.
// RUN: clang-f16-dxc -T lib_6_8 -fsyntax-only -Wno-conversion -WX %s
// RUN: clang-f16-dxc -T lib_6_8 -fsyntax-only -Wno-conversion -WX -enable-16bit-types %s

#define HAS(Type, ...) static_assert(__is_same(decltype(__VA_ARGS__), Type), #__VA_ARGS__);

enum Flags { A = 1, B = 2 };
enum Unsigned : uint { C = 1 };
struct Bits { uint Low : 3; };

void types(bool Truth, bool3 Mask, int I, uint U, int64_t L, half H, float F, double D,
           min16float M, min16int MI, min16uint MU, float1 One, float2 V2, float4 V4, half3 H3,
           float2x2 Small, int3x3 Large, Bits Packed) {
  // A literal takes the other's type.
  HAS(half, H * 0.1)
  HAS(half, H * (Truth ? 1.0 : 2))
  HAS(half, H * sqrt(2.0))
  HAS(half3, H3 * 0.5.xxx)
  HAS(half3, H3 * select(Mask, 1.0, 0.0))
  HAS(min16float, M / 3)
  HAS(min16uint, MU + 1)
  HAS(float, I * 0.5)
  HAS(uint, 1 << U)
  HAS(int, 1 << I)
  HAS(int, 1)
  HAS(float, 1.0)
  HAS(int, 1l)
  HAS(uint, 0x1l)
  HAS(uint64_t, 1ull)
  HAS(float, H * 0.1f)

  // So do a bool and an enum.
  HAS(int, Truth + Truth)
  HAS(int3, Mask & Mask)
  HAS(int, -Truth)
  HAS(min16uint, MU & B)
  HAS(Flags, A | B)
  HAS(Flags, +A)
  HAS(int, C - 2)

  HAS(uint, I + U)
  HAS(uint64_t, L + U)
  HAS(uint, Packed.Low - 1)
  HAS(int, I >> U)
  HAS(min16uint, MI + MU)
  HAS(min16float, M + I)
  HAS(double, F + D)

  HAS(bool3, H3 == H3)
  HAS(bool3, !H3)
  HAS(float2, V2 + V4)
  HAS(float4, One + V4)
  HAS(float4, V4 * Small)
  HAS(float2x2, Small + Large)
  HAS(bool3x3, Large > 0)
  HAS(float2, Small._11_22)

  HAS(half3, lerp(H3, 1, H))
  HAS(float, max(I, 0.5))
  HAS(float, sin(D))
  HAS(float1, max(One, V4))
  HAS(float, determinant(Large))
  HAS(float, Truth ? One : 2)
  HAS(float2x2, abs(Small))
  HAS(bool2x2, isnan(Small))
  HAS(float3, mul(Large, H3.xyz * 1.0f))
  HAS(min16float, dot(M.xx, 0.5))
}

static_assert(sizeof(float3) == 12 && sizeof 1 == 4 && sizeof(float3x3[2]) == 72, "");
static_assert((int)(16777217.0 - 16777216.0) == 1 && 1u << 33 == 2, "");

static_assert(A - B < 0 && (float)(A - B) == -1, "");

template <class T> struct Size { static const uint Value = sizeof(T); };
static_assert(Size<int3>::Value == 12, "");
template <class T> struct Holder { T Value; uint size() { return sizeof Value; } };
export uint measure(Holder<int3> H) { return H.size(); }

// A template's defaults stand in for its arguments.
static_assert(__is_same(vector, float4) && __is_same(matrix, float4x4), "");
static_assert(__is_same(Texture2D, Texture2D<float4>) && __is_same(sampler, SamplerState), "");
