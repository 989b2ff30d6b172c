// RUN: clang-f16++ -std=c++17 -fsyntax-only -Xclang -verify %s
#include <limits>

struct __half {};
struct __nv_bfloat16 {};
template <> struct std::numeric_limits<__nv_bfloat16> {
  static constexpr bool is_specialized = true;
  static __nv_bfloat16 max();
};
using Limits = std::numeric_limits<_Float16>;

void hits() {
  (void)Limits::lowest(); // expected-warning {{numeric_limits is not specialised for '_Float16', so 'lowest()' is 0, not -65504; write the value itself, or specialise the template [-Wf16-numeric-limits]}}
  (void)Limits::digits;   // expected-warning {{'digits' is 0, not 11}}
  (void)std::numeric_limits<const _Float16>::max(); // expected-warning {{'max()' is 0, not 65504}}
  (void)std::numeric_limits<__bf16>::epsilon();     // expected-warning {{'epsilon()' is 0, not 0.0078125}}
  (void)std::numeric_limits<__half>::infinity();    // expected-warning {{'__half', so 'infinity()' is 0}}
}

template <class T> T start() { return std::numeric_limits<T>::max(); } // expected-warning {{not specialised}}
template <class T> T careful() {
  if (std::numeric_limits<T>::is_specialized)
    return std::numeric_limits<T>::max();
  return std::numeric_limits<T>::has_infinity ? std::numeric_limits<T>::infinity() : T(1);
}

void instantiate() {
  start<float>();
  start<_Float16>(); // expected-note {{in the instantiation}}
  careful<_Float16>();
  (void)std::numeric_limits<__nv_bfloat16>::max();
  (void)sizeof(Limits::max());
}
