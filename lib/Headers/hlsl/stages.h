//===- stages.h - What the graphics stages have ---------------------------===//

// The compiler defines these two for each T. A channel is the patch or the stream
// of one parameter.
__f16_function(__f16_read_vertex)
template <class T> void __f16_read_vertex(T __ref vertex, uint channel, uint index);
__f16_function(__f16_write_vertex)
template <class T> void __f16_write_vertex(T __ref vertex, uint channel);

#define __F16_PATCH(Name)                                                      \
  __f16_type(Name) template <class T, int N> struct Name {                     \
    static_assert(N >= 1 && N <= 32, "a patch has 1 to 32 control points");    \
    static const uint Length = N;                                              \
    uint __channel;                                                            \
    T operator[](uint index) const {                                           \
      T vertex;                                                                \
      __f16_read_vertex(vertex, __channel, index);                             \
      return vertex;                                                           \
    }                                                                          \
  };
__F16_PATCH(InputPatch)
__F16_PATCH(OutputPatch)

__F16_OPERATION(EndPrimitive)
#define __F16_STREAM(Name)                                                     \
  __f16_type(Name) template <class T> struct Name {                            \
    uint __channel, __stream;                                                  \
    void Append(T vertex) const { __f16_write_vertex(vertex, __channel); }     \
    void RestartStrip() const { __f16_EndPrimitive<void>(__stream); }          \
  };
__F16_STREAM(PointStream)
__F16_STREAM(LineStream)
__F16_STREAM(TriangleStream)

__F16_DIRECT(ddx,        Ddx,       __single, __same)
__F16_DIRECT(ddy,        Ddy,       __single, __same)
__F16_DIRECT(fwidth,     Fwidth,    __single, __same)
__F16_DIRECT(ddx_coarse, DdxCoarse, __single, __same)
__F16_DIRECT(ddy_coarse, DdyCoarse, __single, __same)
__F16_DIRECT(ddx_fine,   DdxFine,   __single, __same)
__F16_DIRECT(ddy_fine,   DdyFine,   __single, __same)

__F16_OPERATION(Discard)
__f16_function(__discard)
inline void __discard() { __f16_Discard<void>(true); }
__f16_function(clip) __F16_ON_VECTORS(__single)
void clip(T x) { __f16_Discard<void>(hlsl::any(x < 0)); }
template <class T, int R, int C> void clip(__matrix<T, R, C> m) { __f16_Discard<void>(hlsl::any(m < 0)); }
__F16_QUERY(bool, IsHelperLane, IsHelperLane)

__F16_DIRECT(EvaluateAttributeCentroid, EvaluateAtCentroid, __number, __same)
__F16_OPERATION(EvaluateAtSample)
__F16_OPERATION(EvaluateSnapped)
__F16_OPERATION(AttributeAtVertex)
__F16_MAP(EvaluateAttributeAtSample, (T x, uint index),  __number, __same, __f16_EvaluateAtSample<T>(x, index))
__F16_MAP(EvaluateAttributeSnapped,  (T x, int2 offset), __number, __same, __f16_EvaluateSnapped<T>(x, offset.x, offset.y))
__F16_MAP(GetAttributeAtVertex,      (T x, uint vertex), __same,   __same, __f16_AttributeAtVertex<T>(x, vertex))

__F16_QUERY(uint, GetRenderTargetSampleCount, TargetSampleCount)
__F16_OPERATION(TargetSamplePosition)
__f16_function(GetRenderTargetSamplePosition)
inline float2 GetRenderTargetSamplePosition(int index) { return __f16_TargetSamplePosition<float2>(index); }
