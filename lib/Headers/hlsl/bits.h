//===- bits.h - Packing, bit casts and bit operations ---------------------===//

__F16_MAP1(f32tof16, float, uint, __builtin_hlsl_elementwise_f32tof16(x))
__F16_DIRECT(f16tof32, F16ToF32, uint, float)

// A bit cast first brings its argument to the right width.
__F16_OPERATION(SplitDouble)
__F16_MAP1(asfloat, __word, float, __builtin_bit_cast(R, x))
__F16_MAP1(asint,   __word, int,   __builtin_bit_cast(R, x))
__F16_MAP1(asuint,  __word, uint,  __builtin_bit_cast(R, x))

__F16_ON_LANES(double, uint) void asuint(T value, out R low, out R high) {
  enum { N = __builtin_vectorelements(__as_vector<T>) };
  __as_vector<T> lanes = value;
  vector<uint, N> lows, highs;
  [unroll] for (int i = 0; i < N; ++i) {
    uint2 words = __f16_SplitDouble<uint2>(lanes[i]);
    lows[i] = words.x;
    highs[i] = words.y;
  }
  low = lows;
  high = highs;
}
__F16_OPERATION(MakeDouble)
__F16_MAP2(asdouble, uint, double, __f16_MakeDouble<R>(x, y))

#if __F16_16_BIT
__F16_MAP1(asfloat16, __halfword, half,   __builtin_bit_cast(R, x))
__F16_MAP1(asint16,   __halfword, int16_t,  __builtin_bit_cast(R, x))
__F16_MAP1(asuint16,  __halfword, uint16_t, __builtin_bit_cast(R, x))
#endif

__F16_DIRECT(reversebits, ReverseBits, __integer, __same)
__F16_DIRECT(countbits,   CountBits,   __integer, uint)
__F16_DIRECT(firstbitlow, FirstBitLow, __integer, uint)
__F16_OPERATION(FirstBitHigh)
__F16_OPERATION(FirstBitSignedHigh)
__F16_MAP1(firstbithigh, __integer, uint,
           __is_signed(E) ? __f16_FirstBitSignedHigh<R>(x) : __f16_FirstBitHigh<R>(x))

// As in DXC, the fraction has the sign of x in SPIR-V, and none in DXIL.
__f16_function(frexp) __F16_ON_LANES(float, int)
T frexp(T x, out T exponent) {
  R bits = hlsl::asint(x), nonzero = -(R)(x != 0);
  exponent = (((bits & 0x7f800000) - 0x3f000000) & nonzero) >> 23;
#if __F16_VULKAN
  return hlsl::asfloat((bits & 0x007fffff | 0x3f000000) & nonzero | bits & 0x80000000);
#else
  return hlsl::asfloat((bits & 0x007fffff | 0x3f000000) & nonzero);
#endif
}

#define __F16_UNPACK(Name, T, Wide)                                            \
  __f16_function(Name) inline vector<T, 4> Name(uint packed) {                 \
    return (vector<T, 4>)((vector<Wide, 4>)(packed << uint4(24, 16, 8, 0)) >> 24); \
  }
__F16_UNPACK(unpack_s8s32, int, int)
__F16_UNPACK(unpack_u8u32, uint, uint)
#if __F16_16_BIT
__F16_UNPACK(unpack_s8s16, int16_t, int)
__F16_UNPACK(unpack_u8u16, uint16_t, uint)
#endif

__f16_function(pack_u8)
inline uint pack_u8(uint4 v) {
  v = (v & 255) << uint4(0, 8, 16, 24);
  return v.x | v.y | v.z | v.w;
}
__f16_function(pack_s8)       inline uint pack_s8(int4 v) { return pack_u8(v); }
__f16_function(pack_clamp_u8) inline uint pack_clamp_u8(int4 v) { return pack_u8(clamp(v, 0, 255)); }
__f16_function(pack_clamp_s8) inline uint pack_clamp_s8(int4 v) { return pack_u8(clamp(v, -128, 127)); }

__f16_function(D3DCOLORtoUBYTE4)
inline int4 D3DCOLORtoUBYTE4(float4 color) { return color.zyxw * 255.001953; }

__f16_function(AddUint64)
inline uint2 AddUint64(uint2 a, uint2 b) { return a + b + uint2(0, a.x + b.x < a.x); }
inline uint4 AddUint64(uint4 a, uint4 b) { return uint4(AddUint64(a.xy, b.xy), AddUint64(a.zw, b.zw)); }

// A byte of the reference that is zero is left out of the sum.
__f16_function(msad4)
inline uint4 msad4(uint reference, uint2 source, uint4 sum) {
  uint4 windows = uint4(source.x, source.x >> uint3(8, 16, 24) | source.y << uint3(24, 16, 8));
  __F16_EACH(i, 4, int wanted = reference >> 8 * i & 255;
             if (wanted) sum += abs((int4)(windows >> 8 * i & 255) - wanted))
  return sum;
}
