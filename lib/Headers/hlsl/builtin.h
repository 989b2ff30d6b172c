//===- builtin.h - Functions that the compiler supplies -------------------===//

// Any call finds an overload here. The compiler then checks the arguments, as
// it does for a builtin of Clang's.
__f16_function(__builtin_hlsl_elementwise_f32tof16)
template <class T> struct __f16_packed { using type = uint; };
template <class T, int N> struct __f16_packed<vector<T, N>> { using type = vector<uint, N>; };
template <class T, class... More>
typename __f16_packed<T>::type __builtin_hlsl_elementwise_f32tof16(T, More...);
uint __builtin_hlsl_elementwise_f32tof16();
__f16_type()
