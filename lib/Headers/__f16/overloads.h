/* The functions by their plain names, in C++. */

#ifndef __CLANG_F16_OVERLOADS_H
#define __CLANG_F16_OVERLOADS_H
#pragma clang system_header

#include "functions.h"

__F16_BEGIN

namespace __f16math {
/* Has members only for a 16-bit _Tp, and if there are no more arguments. */
template <class _Tp, class _Result, class... _None> struct __if_16_bit {};
#define __F16_ADMIT(T, S, P)                                                   \
  template <class _Result> struct __if_16_bit<T, _Result> {                    \
    typedef _Result __type;                                                    \
    static const int __fraction = P;                                           \
  };
__F16_EACH_TYPE(__F16_ADMIT)
} /* namespace __f16math */

#define __F16_FRACTION (__f16math::__if_16_bit<_Tp, void>::__fraction)
#define __F16_AND_NO_MORE(...) (__VA_ARGS__, _None...)

/* Templates, since plain overloads would make exp(1) ambiguous. The empty pack
 * lets a program's or a library's own template of the same shape win. */
#define __F16_TEMPLATE(SPECIFIERS, RESULT, NAME, PARAMETERS)                   \
  template <class _Tp, class... _None>                                         \
  inline SPECIFIERS                                                            \
      typename __f16math::__if_16_bit<_Tp, RESULT, _None...>::__type(NAME)     \
          __F16_AND_NO_MORE PARAMETERS

#define __F16_OVERLOAD(S, RESULT, NAME, PARAMETERS, BODY)                      \
  namespace __f16math {                                                        \
  __F16_TEMPLATE(__F16_CONSTEXPR __F16_ATTRIBUTES, RESULT, NAME, PARAMETERS) { \
    BODY;                                                                      \
  }                                                                            \
  }                                                                            \
  using __f16math::NAME;                                                       \
  namespace std {                                                              \
  using __f16math::NAME;                                                       \
  }
__F16_FUNCTIONS(__F16_OVERLOAD, _Tp, , __F16_FRACTION)
__F16_LOGB(__F16_OVERLOAD, _Tp, , __F16_FRACTION)
__F16_OVERLOAD(, _Tp, abs, (_Tp __x), __F16_FABS(_Tp))

__F16_END

#endif
