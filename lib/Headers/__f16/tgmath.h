/* Adds the two types to the overloads behind Clang's <tgmath.h>, which may be
 * included before or after. */

#ifndef __CLANG_F16_TGMATH_H
#define __CLANG_F16_TGMATH_H
#pragma clang system_header

#include "functions.h"

#define __F16_GENERIC(S, RESULT, NAME, PARAMETERS, BODY)                       \
  __attribute__((__overloadable__))                                            \
  __F16_INLINE __F16_ATTRIBUTES RESULT __tg_##NAME PARAMETERS {                \
    BODY;                                                                      \
  }
#define __F16_ALL_GENERIC(T, S, P)                                             \
  static T __attribute__((__overloadable__)) __tg_promote(T);                  \
  __F16_GENERIC_FUNCTIONS(__F16_GENERIC, T, S, P)
__F16_EACH_TYPE(__F16_ALL_GENERIC)

#endif
