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
// These need derivatives, and so serve only -fsyntax-only and -emit-llvm.
__F16_OPERATION(Sample)
__F16_OPERATION(SampleBias)
__F16_OPERATION(SampleCmp)
__F16_OPERATION(CalculateLevelOfDetail)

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

#define __F16_SAMPLE(Result, Name, Sampler, Parameters, ...)                   \
  __f16_member(Name)                                                           \
  Result Name(Sampler s, Position at __F16_EXPAND Parameters, Offset offset = 0) const { \
    return __f16_##Name<Result>(__handle, s.__handle, at, offset, ##__VA_ARGS__); \
  }
#define __F16_EXPAND(...) __VA_ARGS__

__f16_type(__sampled)
template <class T, int N, int L> struct __sampled : __resource {
  using Position = __tuple<float, L>;
  using Slope = __tuple<float, N>;
  using Offset = __tuple<int, N>;
  __F16_SAMPLE(T,     SampleLevel,        SamplerState,           (, float level), level)
  __F16_SAMPLE(T,     SampleGrad,         SamplerState,           (, Slope dx, Slope dy), dx, dy)
  __F16_SAMPLE(float, SampleCmpLevelZero, SamplerComparisonState, (, float reference), reference)
  __F16_SAMPLE(float, SampleCmpLevel,     SamplerComparisonState, (, float reference, float level), reference, level)
  __f16_member(CalculateLevelOfDetail)
  float CalculateLevelOfDetail(SamplerState s, Slope at) const {
    return __f16_CalculateLevelOfDetail<float>(__handle, s.__handle, at);
  }
  __F16_SAMPLE(T,     Sample,             SamplerState,           ())
  __F16_SAMPLE(T,     SampleBias,         SamplerState,           (, float bias), bias)
  __F16_SAMPLE(float, SampleCmp,          SamplerComparisonState, (, float reference), reference)
  __f16_member()
};

// With four offsets, each lane comes from a gather of its own.
#define __F16_GATHER_WITH(Name, Operation, Sampler, Parameters, Arguments, ...) \
  Texels Name(Sampler s, Position at __F16_EXPAND Parameters, int2 offset = 0) const { \
    return __f16_##Operation<Texels>(this.__handle, s.__handle, at, offset, __VA_ARGS__); \
  }                                                                            \
  Texels Name(Sampler s, Position at __F16_EXPAND Parameters, int2 a, int2 b, int2 c, int2 d) const { \
    return Texels(this.Name(s, at __F16_EXPAND Arguments, a).x,                \
                  this.Name(s, at __F16_EXPAND Arguments, b).y,                \
                  this.Name(s, at __F16_EXPAND Arguments, c).z,                \
                  this.Name(s, at __F16_EXPAND Arguments, d).w); \
  }
#define __F16_GATHER(Color, Channel)                                           \
  __f16_member(Gather##Color)                                                  \
  __F16_GATHER_WITH(Gather##Color, Gather, SamplerState, (), (), Channel)      \
  __f16_member(GatherCmp##Color)                                               \
  __F16_GATHER_WITH(GatherCmp##Color, GatherCmp, SamplerComparisonState,       \
                    (, float reference), (, reference), Channel, reference)

__f16_type(__gathered)
template <class T, int N, int L> struct __gathered : __sampled<T, N, L> {
  using Position = __tuple<float, L>;
  using Texels = vector<__lane<T>, 4>;
  __F16_GATHER(, 0)
  __F16_GATHER(Red, 0)
  __F16_GATHER(Green, 1)
  __F16_GATHER(Blue, 2)
  __F16_GATHER(Alpha, 3)
  __f16_member()
};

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
__F16_TEXTURE(TextureCube,      __gathered, 3, 3, 2, )
__F16_TEXTURE(TextureCubeArray, __gathered, 3, 4, 3, )

#define __F16_MULTISAMPLED(Name, L)                                            \
  __f16_type(Name) template <class T, int Samples = 0> struct Name : __resource { \
    __F16_LOADS(2, L)                                                          \
    T Load(vector<int, L> at, int index, int2 offset = 0) const { return __texel(index, at, offset); } \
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
    __f16_member(GetDimensions) __F16_DIMENSIONS(L)                            \
    __f16_member()                                                             \
  };
__F16_WRITABLE(RWTexture1D, 1)
__F16_WRITABLE(RWTexture1DArray, 2)
__F16_WRITABLE(RWTexture2D, 2)
__F16_WRITABLE(RWTexture2DArray, 3)
__F16_WRITABLE(RWTexture3D, 3)
