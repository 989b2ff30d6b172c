//===- buffers.h - Buffers of every kind ----------------------------------===//
//
// A resource is a struct that holds a handle. The compiler knows each by its
// name, and gives a global of that type its handle.
//
//===----------------------------------------------------------------------===//

__F16_OPERATION(Element)
__F16_OPERATION(Dimensions)
__F16_OPERATION(Stride)
__F16_OPERATION(UpdateCounter)
__F16_OPERATION(TexelLoad)
__F16_OPERATION(NonUniform)

__f16_function(NonUniformResourceIndex)
inline uint NonUniformResourceIndex(uint index) { return __f16_NonUniform<uint>(index); }

__f16_type(__resource)
struct __resource {
  uint __handle;
  uint4 __size(uint level = 0) const { return __f16_Dimensions<uint4>(__handle, level); }
};

// The variable has the type of its contents. The compiler turns each use in the
// IR into one of a resource.
__f16_type(ConstantBuffer)
template <class T> using ConstantBuffer = T;
__f16_type(TextureBuffer)
template <class T> using TextureBuffer = T;

// The compiler turns an element into a call of __from_heap, and defines
// __f16_read_heap for each T.
__f16_type(__heap)
struct __heap_element { uint __index; };
struct __heap { __heap_element operator[](uint index) const { return {index}; } };
template <class T, int Flags> void __f16_read_heap(T __ref resource, uint index);
template <class T, int Flags> T __from_heap(__heap_element element) {
  T resource;
  __f16_read_heap<T, Flags>(resource, element.__index);
  return resource;
}
__f16_type(ResourceDescriptorHeap) static const __heap ResourceDescriptorHeap = {};
__f16_type(SamplerDescriptorHeap)  static const __heap SamplerDescriptorHeap = {};

// Engines declare these in headers that every shader includes. Nothing can read one.
__f16_type(RaytracingAccelerationStructure)
struct RaytracingAccelerationStructure : __resource {};

// Gives an access to a tiled resource its status, by way of the first lane.
__F16_OPERATION(Status)
__f16_function(__with_status)
template <class T> T __with_status(T value, uint __ref status) {
  status = __f16_Status<uint>((uint)value);
  return value;
}
#define __F16_LOAD_WITH_STATUS(T, Load, Index)                                 \
  T Load(Index index, out uint status) const { return __with_status<T>(Load(index), status); }
__F16_OPERATION(IsFullyMapped)
__f16_function(CheckAccessFullyMapped)
inline bool CheckAccessFullyMapped(uint status) { return __f16_IsFullyMapped<bool>(status); }

__f16_type(Buffer)
template <class T = float4> struct Buffer : __resource {
  const T Load(uint index) const { return __f16_TexelLoad<T>(__handle, index, 0, 0); }
  __F16_LOAD_WITH_STATUS(T, Load, uint)
  const T operator[](uint index) const { return Load(index); }
  void GetDimensions(out uint count) const { count = __size().x; }
};

__f16_type(RWBuffer)
template <class T> struct RWBuffer : __resource {
  T __ref operator[](uint index) const { return __f16_Element<T __ref>(__handle, index); }
  T Load(uint index) const { return this[index]; }
  __F16_LOAD_WITH_STATUS(T, Load, uint)
  void GetDimensions(out uint count) const { count = __size().x; }
};

__f16_type(__structured)
template <class T> struct __structured : __resource {
  T __ref __at(uint index) const { return __f16_Element<T __ref>(__handle, index); }
  uint __count(int step) const { return __f16_UpdateCounter<uint>(__handle, step); }
  void GetDimensions(out uint count, out uint stride) const {
    count = __size().x;
    stride = __f16_Stride<uint>(__handle);
  }
};

__f16_type(StructuredBuffer)
template <class T> struct StructuredBuffer : __structured<T> {
  const T __ref operator[](uint index) const { return this.__at(index); }
  T Load(uint index) const { return this.__at(index); }
  __F16_LOAD_WITH_STATUS(T, Load, uint)
};

__f16_type(RWStructuredBuffer)
template <class T> struct RWStructuredBuffer : __structured<T> {
  T __ref operator[](uint index) const { return this.__at(index); }
  T Load(uint index) const { return this.__at(index); }
  __F16_LOAD_WITH_STATUS(T, Load, uint)
  uint IncrementCounter() const { return this.__count(1); }
  uint DecrementCounter() const { return this.__count(-1); }
};

__f16_type(AppendStructuredBuffer)
template <class T> struct AppendStructuredBuffer : __structured<T> {
  void Append(T value) const { this.__at(this.__count(1)) = value; }
};

__f16_type(ConsumeStructuredBuffer)
template <class T> struct ConsumeStructuredBuffer : __structured<T> {
  T Consume() const { return this.__at(this.__count(-1)); }
};

// The compiler defines these two for each T, since a raw buffer packs a T more
// tightly than Clang does.
__f16_type(__raw)
template <class T> void __f16_read_raw(T __ref value, uint __ref bytes);
template <class T> void __f16_write_raw(T __ref value, uint __ref bytes);
#define __F16_AT(T) __f16_Element<T __ref>(this.__handle, address)
struct __raw : __resource {
  template <class T = uint> T Load(uint address) const {
    T value;
    __f16_read_raw(value, __F16_AT(uint));
    return value;
  }
  uint2 Load2(uint address) const { return __F16_AT(uint2); }
  uint3 Load3(uint address) const { return __F16_AT(uint3); }
  uint4 Load4(uint address) const { return __F16_AT(uint4); }
  template <class T = uint> T Load(uint address, out uint status) const {
    return __with_status<T>(this.template Load<T>(address), status);
  }
  __F16_LOAD_WITH_STATUS(uint2, Load2, uint)
  __F16_LOAD_WITH_STATUS(uint3, Load3, uint)
  __F16_LOAD_WITH_STATUS(uint4, Load4, uint)
  void GetDimensions(out uint bytes) const { bytes = __size().x; }
};

__f16_type(ByteAddressBuffer)
struct ByteAddressBuffer : __raw {};

#define __F16_RAW_ATOMIC_OF(Name, Kind, Type)                                  \
  template <class V> void Name(uint address, V value) const {                  \
    using T = Type;                                                            \
    __f16_Interlocked<T>(__F16_AT(T), Kind, value);                       \
  }                                                                            \
  template <class V, class O> void Name(uint address, V value, out O original) const { \
    using T = Type;                                                            \
    original = __f16_Interlocked<T>(__F16_AT(T), Kind, value);            \
  }
#define __F16_RAW_ATOMIC(Name, Kind)                                           \
  __f16_member(Name) __F16_RAW_ATOMIC_OF(Name, Kind, __raw_word<V>)            \
  __f16_member(Name##64) __F16_RAW_ATOMIC_OF(Name##64, Kind, __raw_long<V>)
#define __F16_RAW_COMPARING(Suffix, T)                                         \
  __f16_member(InterlockedCompareStore##Suffix)                                \
  void InterlockedCompareStore##Suffix(uint address, T expected, T value) const { \
    __f16_InterlockedCompare<T>(__F16_AT(T), expected, value);            \
  }                                                                            \
  __f16_member(InterlockedCompareExchange##Suffix)                             \
  void InterlockedCompareExchange##Suffix(uint address, T expected, T value, out T original) const { \
    original = __f16_InterlockedCompare<T>(__F16_AT(T), expected, value); \
  }

__f16_type(RWByteAddressBuffer)
template <class V> using __raw_word = __choose<__is_signed(V), int, uint>;
template <class V> using __raw_long = __choose<__is_signed(V), int64_t, uint64_t>;
struct RWByteAddressBuffer : __raw {
  template <class T> void Store(uint address, T value) const {
    __f16_write_raw(value, __F16_AT(uint));
  }
  void Store2(uint address, uint2 value) const { __F16_AT(uint2) = value; }
  void Store3(uint address, uint3 value) const { __F16_AT(uint3) = value; }
  void Store4(uint address, uint4 value) const { __F16_AT(uint4) = value; }
  __F16_ATOMICS(__F16_RAW_ATOMIC)
  __f16_member(InterlockedExchangeFloat)
  __F16_RAW_ATOMIC_OF(InterlockedExchangeFloat, 8, float)
  __F16_RAW_COMPARING(, uint)
  __F16_RAW_COMPARING(64, uint64_t)
  __F16_RAW_COMPARING(FloatBitwise, float)
  __f16_member()
};

#define __F16_ORDERED(Name)                                                    \
  __f16_type(RasterizerOrdered##Name)                                          \
  template <class T> struct RasterizerOrdered##Name : RW##Name<T> {};
__F16_ORDERED(Buffer)
__F16_ORDERED(StructuredBuffer)
__f16_type(RasterizerOrderedByteAddressBuffer)
struct RasterizerOrderedByteAddressBuffer : RWByteAddressBuffer {};
