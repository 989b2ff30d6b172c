//===- threads.h - Barriers, atomics and waves ----------------------------===//
//
// The numbers are those of BarrierFlags, AtomicKind and WaveKind in the
// compiler's Shader/Operations.h.
//
//===----------------------------------------------------------------------===//

__F16_OPERATION(Barrier)
#define __F16_BARRIER(Name, Fences)                                            \
  __f16_function(Name) inline void Name() { __f16_Barrier<void>(Fences); }     \
  __f16_function(Name##WithGroupSync)                                          \
  inline void Name##WithGroupSync() { __f16_Barrier<void>(Fences | 1); }
__F16_BARRIER(GroupMemoryBarrier, 8)
__F16_BARRIER(DeviceMemoryBarrier, 2)
__F16_BARRIER(AllMemoryBarrier, 10)

__f16_function(__f16_Interlocked)
template <class T> T __f16_Interlocked(T __ref, int, T);
__f16_function(__f16_InterlockedCompare)
template <class T> T __f16_InterlockedCompare(T __ref, T, T);

#define __F16_ATOMICS(Define)                                                  \
  Define(InterlockedAdd, 0)                                                    \
  Define(InterlockedAnd, 1)                                                    \
  Define(InterlockedOr, 2)                                                     \
  Define(InterlockedXor, 3)                                                    \
  Define(InterlockedMin, __is_signed(T) ? 4 : 6)                               \
  Define(InterlockedMax, __is_signed(T) ? 5 : 7)                               \
  Define(InterlockedExchange, 8)

// The compiler passes `dest` itself, not a copy. It is `inout` since a reference
// could not name one lane of a vector.
#define __F16_ATOMIC(Name, Kind)                                               \
  __f16_function(Name)                                                         \
  template <class T, class V> void Name(inout T dest, V value) {               \
    __f16_Interlocked<T>(dest, Kind, value);                                   \
  }                                                                            \
  template <class T, class V, class O> void Name(inout T dest, V value, out O original) { \
    original = __f16_Interlocked<T>(dest, Kind, value);                        \
  }
__F16_ATOMICS(__F16_ATOMIC)

#define __F16_COMPARING(Suffix)                                                \
  __f16_function(InterlockedCompareStore##Suffix) template <class T, class C, class V> \
  void InterlockedCompareStore##Suffix(inout T dest, C expected, V value) {    \
    __f16_InterlockedCompare<T>(dest, expected, value);                        \
  }                                                                            \
  __f16_function(InterlockedCompareExchange##Suffix) template <class T, class C, class V, class O> \
  void InterlockedCompareExchange##Suffix(inout T dest, C expected, V value, out O original) { \
    original = __f16_InterlockedCompare<T>(dest, expected, value);             \
  }
__F16_COMPARING()
__F16_COMPARING(FloatBitwise)

#define __F16_QUERY(Result, Name, Operation)                                   \
  __F16_OPERATION(Operation)                                                   \
  __f16_function(Name) inline Result Name() { return __f16_##Operation<Result>(); }
__F16_QUERY(bool, WaveIsFirstLane, WaveIsFirstLane)
__F16_QUERY(uint, WaveGetLaneIndex, WaveLaneIndex)
__F16_QUERY(uint, WaveGetLaneCount, WaveLaneCount)

#define __F16_VOTE(Result, Name, Operation)                                    \
  __F16_OPERATION(Operation)                                                   \
  __f16_function(Name) inline Result Name(bool vote) { return __f16_##Operation<Result>(vote); }
__F16_VOTE(bool,  WaveActiveAnyTrue,   WaveAnyTrue)
__F16_VOTE(bool,  WaveActiveAllTrue,   WaveAllTrue)
__F16_VOTE(uint4, WaveActiveBallot,    WaveBallot)
__F16_VOTE(uint,  WaveActiveCountBits, WaveCountBits)
__F16_VOTE(uint,  WavePrefixCountBits, WavePrefixCountBits)

__F16_DIRECT(WaveActiveAllEqual, WaveAllEqual,      __number, bool)
__F16_DIRECT(WaveReadLaneFirst,  WaveReadLaneFirst, __same,   __same)

__F16_OPERATION(WaveReduce)
__F16_OPERATION(WavePrefix)
__F16_OPERATION(QuadReadAcross)
__F16_MAP1(WaveActiveSum,          __number,  __same, __f16_WaveReduce<T>(x, 0))
__F16_MAP1(WaveActiveProduct,      __number,  __same, __f16_WaveReduce<T>(x, 1))
__F16_MAP1(WaveActiveMin,          __number,  __same, __f16_WaveReduce<T>(x, __is_unsigned(E) ? 4 : 2))
__F16_MAP1(WaveActiveMax,          __number,  __same, __f16_WaveReduce<T>(x, __is_unsigned(E) ? 5 : 3))
__F16_MAP1(WaveActiveBitAnd,       __integer, __same, __f16_WaveReduce<T>(x, 6))
__F16_MAP1(WaveActiveBitOr,        __integer, __same, __f16_WaveReduce<T>(x, 7))
__F16_MAP1(WaveActiveBitXor,       __integer, __same, __f16_WaveReduce<T>(x, 8))
__F16_MAP1(WavePrefixSum,          __number,  __same, __f16_WavePrefix<T>(x, 0))
__F16_MAP1(WavePrefixProduct,      __number,  __same, __f16_WavePrefix<T>(x, 1))
__F16_MAP1(QuadReadAcrossX,        __same,    __same, __f16_QuadReadAcross<T>(x, 0))
__F16_MAP1(QuadReadAcrossY,        __same,    __same, __f16_QuadReadAcross<T>(x, 1))
__F16_MAP1(QuadReadAcrossDiagonal, __same,    __same, __f16_QuadReadAcross<T>(x, 2))

#define __F16_READ_LANE(Name)                                                  \
  __F16_OPERATION(Name)                                                        \
  __F16_MAP(Name, (T x, uint lane), __same, __same, __f16_##Name<T>(x, lane))
__F16_READ_LANE(WaveReadLaneAt)
__F16_READ_LANE(QuadReadLaneAt)

#define __F16_QUAD_VOTE(Name, Op)                                              \
  __f16_function(Name) inline bool Name(bool vote) {                           \
    bool row = vote Op QuadReadAcrossX(vote);                                  \
    return row Op QuadReadAcrossY(row);                                        \
  }
__F16_QUAD_VOTE(QuadAny, |)
__F16_QUAD_VOTE(QuadAll, &)
