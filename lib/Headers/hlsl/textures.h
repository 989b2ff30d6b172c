//===- textures.h - Textures and samplers ---------------------------------===//
//
// A texture has N dimensions, and L coordinates once its layer is counted.
//
//===----------------------------------------------------------------------===//

__F16_OPERATION(SampleLevel)
__F16_OPERATION(SampleGrad)
__F16_OPERATION(SampleCmpLevel)
__F16_OPERATION(SampleCmpLevelZero)
__F16_OPERATION(Gather)
__F16_OPERATION(GatherCmp)
__F16_OPERATION(Sample)
__F16_OPERATION(SampleBias)
__F16_OPERATION(SampleCmp)
__F16_OPERATION(SampleCmpBias)
__F16_OPERATION(SampleCmpGrad)
__F16_OPERATION(LevelOfDetail)
__F16_OPERATION(SamplePosition)

__f16_type(SamplerState)           struct SamplerState : __resource {};
__f16_type(sampler)                typedef SamplerState __sampler;
__f16_type(SamplerComparisonState) struct SamplerComparisonState : __resource {};

__f16_type(__tuple)
template <class T, int N> using __tuple = __choose<N == 1, T, vector<T, N>>;

// GetDimensions, by the number of extents. Each has the type of its argument.
#define __F16_EXTENTS1 out W width
#define __F16_EXTENTS2 __F16_EXTENTS1, out H height
#define __F16_EXTENTS3 __F16_EXTENTS2, out D depth
#define __F16_TYPES1 class W
#define __F16_TYPES2 __F16_TYPES1, class H
#define __F16_TYPES3 __F16_TYPES2, class D
#define __F16_MEASURE1(Level) uint4 size = this.__size(Level); width = size.x;
#define __F16_MEASURE2(Level) __F16_MEASURE1(Level) height = size.y;
#define __F16_MEASURE3(Level) __F16_MEASURE2(Level) depth = size.z;
#define __F16_DIMENSIONS(Count)                                                \
  template <__F16_TYPES##Count>                                                \
  void GetDimensions(__F16_EXTENTS##Count) const { __F16_MEASURE##Count(0) }

#define __F16_EXPAND(...) __VA_ARGS__

// The offset of a method that samples: its parameter, with and without a default,
// and its value. A cube has none.
#define __F16_FLAT_OPTIONAL , Offset offset = 0
#define __F16_FLAT_REQUIRED , Offset offset
#define __F16_FLAT_VALUE offset
#define __F16_CUBE_OPTIONAL
#define __F16_CUBE_REQUIRED
#define __F16_CUBE_VALUE 0

// The overloads of one such method. Tail is what may follow the offset.
#define __F16_ACCESS(Kind, Result, Operation, ...)                             \
  __f16_##Operation<Result>(this.__handle, s.__handle, at, __F16_##Kind##_VALUE __VA_ARGS__)
#define __F16_METHOD(Kind, Result, Name, Operation, Sampler, Parameters, Arguments, Tail, TailArguments) \
  __f16_member(Name)                                                           \
  Result Name(Sampler s, Position at __F16_EXPAND Parameters __F16_##Kind##_OPTIONAL) const { \
    return __F16_ACCESS(Kind, Result, Operation, __F16_EXPAND Arguments);      \
  }                                                                            \
  Result Name(Sampler s, Position at __F16_EXPAND Parameters __F16_##Kind##_REQUIRED __F16_EXPAND Tail, \
              out uint status) const {                                         \
    return __with_status<Result>(                                              \
        __F16_ACCESS(Kind, Result, Operation, __F16_EXPAND Arguments __F16_EXPAND TailArguments), status); \
  }
#define __F16_SAMPLE(Kind, Result, Name, ...) __F16_METHOD(Kind, Result, Name, Name, __VA_ARGS__, (), ())
#define __F16_CLAMPED(Kind, Result, Name, Sampler, Parameters, Arguments)      \
  __F16_METHOD(Kind, Result, Name, Name, Sampler, Parameters, Arguments, (, float least), (, least)) \
  Result Name(Sampler s, Position at __F16_EXPAND Parameters __F16_##Kind##_REQUIRED, float least) const { \
    return __F16_ACCESS(Kind, Result, Name, __F16_EXPAND Arguments, least);    \
  }
#define __F16_LEVEL(Name, Clamps)                                              \
  __f16_member(Name) template <class Sampler> float Name(Sampler s, Slope at) const { \
    return __f16_LevelOfDetail<float>(this.__handle, s.__handle, at, Clamps);  \
  }

#define __F16_SAMPLES(Kind)                                                    \
  using Position = __tuple<float, L>;                                          \
  using Slope = __tuple<float, N>;                                             \
  using Offset = __tuple<int, N>;                                              \
  __F16_CLAMPED(Kind, T,     Sample,             SamplerState, (), ())         \
  __F16_CLAMPED(Kind, T,     SampleBias,         SamplerState, (, float bias), (, bias)) \
  __F16_CLAMPED(Kind, T,     SampleGrad,         SamplerState, (, Slope dx, Slope dy), (, dx, dy)) \
  __F16_SAMPLE (Kind, T,     SampleLevel,        SamplerState, (, float level), (, level)) \
  __F16_CLAMPED(Kind, float, SampleCmp,          SamplerComparisonState, (, float depth), (, depth)) \
  __F16_CLAMPED(Kind, float, SampleCmpBias,      SamplerComparisonState, (, float depth, float bias), (, depth, bias)) \
  __F16_CLAMPED(Kind, float, SampleCmpGrad,      SamplerComparisonState, (, float depth, Slope dx, Slope dy), (, depth, dx, dy)) \
  __F16_SAMPLE (Kind, float, SampleCmpLevel,     SamplerComparisonState, (, float depth, float level), (, depth, level)) \
  __F16_SAMPLE (Kind, float, SampleCmpLevelZero, SamplerComparisonState, (, float depth), (, depth)) \
  __F16_LEVEL(CalculateLevelOfDetail, 1)                                       \
  __F16_LEVEL(CalculateLevelOfDetailUnclamped, 0)                              \
  __f16_member()

// With four offsets, each lane comes from a gather of its own.
#define __F16_FLAT_FOUR(Name, Sampler, Parameters, Arguments)                  \
  Texels Name(Sampler s, Position at __F16_EXPAND Parameters, int2 a, int2 b, int2 c, int2 d) const { \
    return Texels(this.Name(s, at __F16_EXPAND Arguments, a).x,                \
                  this.Name(s, at __F16_EXPAND Arguments, b).y,                \
                  this.Name(s, at __F16_EXPAND Arguments, c).z,                \
                  this.Name(s, at __F16_EXPAND Arguments, d).w);               \
  }                                                                            \
  Texels Name(Sampler s, Position at __F16_EXPAND Parameters, int2 a, int2 b, int2 c, int2 d, \
              out uint status) const {                                         \
    return __with_status<Texels>(this.Name(s, at __F16_EXPAND Arguments, a, b, c, d), status); \
  }
#define __F16_CUBE_FOUR(...)
#define __F16_GATHER(Kind, Color, Channel)                                     \
  __F16_METHOD(Kind, Texels, Gather##Color, Gather, SamplerState, (), (, Channel), (), ()) \
  __F16_##Kind##_FOUR(Gather##Color, SamplerState, (), ())                     \
  __F16_METHOD(Kind, Texels, GatherCmp##Color, GatherCmp, SamplerComparisonState, \
               (, float depth), (, Channel, depth), (), ())                    \
  __F16_##Kind##_FOUR(GatherCmp##Color, SamplerComparisonState, (, float depth), (, depth))
#define __F16_GATHERS(Kind)                                                    \
  using Texels = vector<__lane<T>, 4>;                                         \
  __F16_GATHER(Kind, , 0)                                                      \
  __F16_GATHER(Kind, Red, 0)                                                   \
  __F16_GATHER(Kind, Green, 1)                                                 \
  __F16_GATHER(Kind, Blue, 2)                                                  \
  __F16_GATHER(Kind, Alpha, 3)                                                 \
  __f16_member()

__f16_type(__sampled)
template <class T, int N, int L> struct __sampled : __resource { __F16_SAMPLES(FLAT) };
__f16_type(__gathered)
template <class T, int N, int L> struct __gathered : __sampled<T, N, L> {
  using Position = __tuple<float, L>;
  using Offset = int2;
  __F16_GATHERS(FLAT)
};
__f16_type(__cube)
template <class T, int N, int L> struct __cube : __resource { __F16_SAMPLES(CUBE) __F16_GATHERS(CUBE) };

// What t.mips and t.sample give: the compiler calls a method of that name.
__f16_type(__slices)
template <class T, int N, int L> struct __slice {
  uint __handle, __index;
  const T operator[](__tuple<uint, L> at) const {
    return __f16_TexelLoad<T>(__handle, at, __index, (__tuple<int, N>)0);
  }
};
template <class T, int N, int L> struct __slices {
  uint __handle;
  __slice<T, N, L> operator[](uint index) const { return {__handle, index}; }
};

#define __F16_LOADS(N, L)                                                      \
  const T __texel(uint level, __tuple<uint, L> at, __tuple<int, N> offset = 0) const { \
    return __f16_TexelLoad<T>(this.__handle, at, level, offset);               \
  }                                                                            \
  const T operator[](__tuple<uint, L> at) const { return __texel(0, at); }
#define __F16_MIPPED_LOADS(N, L)                                               \
  __F16_LOADS(N, L)                                                            \
  T Load(vector<int, L + 1> at, __tuple<int, N> offset = 0) const {            \
    return __texel(at[L], (__tuple<int, L>)at, offset);                        \
  }                                                                            \
  T Load(vector<int, L + 1> at, __tuple<int, N> offset, out uint status) const { \
    return __with_status<T>(Load(at, offset), status);                         \
  }                                                                            \
  __f16_member(mips) __slices<T, N, L> mips() const { return {this.__handle}; }

#define __F16_MIPPED_DIMENSIONS(Count)                                         \
  __F16_DIMENSIONS(Count)                                                      \
  template <__F16_TYPES##Count, class M>                                       \
  void GetDimensions(uint level, __F16_EXTENTS##Count, out M levels) const {   \
    __F16_MEASURE##Count(level) levels = size.w;                               \
  }

#define __F16_TEXTURE(Name, Base, N, L, Extents, ...)                          \
  __f16_type(Name) template <class T = float4> struct Name : Base<T, N, L> {   \
    __VA_ARGS__                                                                \
    __f16_member(GetDimensions) __F16_MIPPED_DIMENSIONS(Extents)               \
    __f16_member()                                                             \
  };
__F16_TEXTURE(Texture1D,        __sampled,  1, 1, 1, __F16_MIPPED_LOADS(1, 1))
__F16_TEXTURE(Texture1DArray,   __sampled,  1, 2, 2, __F16_MIPPED_LOADS(1, 2))
__F16_TEXTURE(Texture2D,        __gathered, 2, 2, 2, __F16_MIPPED_LOADS(2, 2))
__F16_TEXTURE(Texture2DArray,   __gathered, 2, 3, 3, __F16_MIPPED_LOADS(2, 3))
__F16_TEXTURE(Texture3D,        __sampled,  3, 3, 3, __F16_MIPPED_LOADS(3, 3))
__F16_TEXTURE(TextureCube,      __cube,     3, 3, 2, )
__F16_TEXTURE(TextureCubeArray, __cube,     3, 4, 3, )

#define __F16_MULTISAMPLED(Name, L)                                            \
  __f16_type(Name) template <class T, int Samples = 0> struct Name : __resource { \
    __F16_LOADS(2, L)                                                          \
    T Load(vector<int, L> at, int index, int2 offset = 0) const { return __texel(index, at, offset); } \
    T Load(vector<int, L> at, int index, int2 offset, out uint status) const { \
      return __with_status<T>(Load(at, index, offset), status);                \
    }                                                                          \
    float2 GetSamplePosition(int index) const { return __f16_SamplePosition<float2>(__handle, index); } \
    __slices<T, 2, L> sample() const { return {__handle}; }                    \
    template <__F16_TYPES##L>                                                  \
    void GetDimensions(__F16_EXTENTS##L, out uint samples) const {             \
      __F16_MEASURE##L(0) samples = size.w;                                    \
    }                                                                          \
  };
__F16_MULTISAMPLED(Texture2DMS, 2)
__F16_MULTISAMPLED(Texture2DMSArray, 3)

#define __F16_WRITABLE(Name, L)                                                \
  __f16_type(Name) template <class T> struct Name : __resource {               \
    T __ref operator[](__tuple<uint, L> at) const { return __f16_Element<T __ref>(__handle, at); } \
    T Load(__tuple<int, L> at) const { return this[at]; }                      \
    T Load(__tuple<int, L> at, out uint status) const { return __with_status<T>(this[at], status); } \
    __f16_member(GetDimensions) __F16_DIMENSIONS(L)                            \
    __f16_member()                                                             \
  };
__F16_WRITABLE(RWTexture1D, 1)
__F16_WRITABLE(RWTexture1DArray, 2)
__F16_WRITABLE(RWTexture2D, 2)
__F16_WRITABLE(RWTexture2DArray, 3)
__F16_WRITABLE(RWTexture3D, 3)
__F16_ORDERED(Texture1D)
__F16_ORDERED(Texture1DArray)
__F16_ORDERED(Texture2D)
__F16_ORDERED(Texture2DArray)
__F16_ORDERED(Texture3D)

// Vulkan's input attachments.
__f16_type(SubpassInput) template <class T = float4> struct SubpassInput : __resource {
  T SubpassLoad() const { return __f16_TexelLoad<T>(__handle, (int2)0, 0, 0); }
};
__f16_type(SubpassInputMS) template <class T = float4> struct SubpassInputMS : __resource {
  T SubpassLoad(int index) const { return __f16_TexelLoad<T>(__handle, (int2)0, index, 0); }
};
