/*===- f16math.h - <math.h> for _Float16 and __bf16 ------------------------===
 *
 * For each function NAME of __f16/functions.h, this defines NAMEf16 on _Float16
 * and NAMEbf16 on __bf16, for host and device code. In C++, NAME and std::NAME
 * take both types too, and in C so does <tgmath.h>. In CUDA and HIP the types
 * also join the toolkit's own.
 *
 * Outside strict floating point, the functions need no library and never set
 * errno. All are correctly rounded but the powers and the two-argument arc
 * tangents, which are within 0.5001 units in the last place.
 *
 *===-----------------------------------------------------------------------===
 */

#ifndef __CLANG_F16_F16MATH_H
#define __CLANG_F16_F16MATH_H

#include "__f16/functions.h"

#if !defined(__F16_HAS_FLOAT16) && !defined(__F16_HAS_BFLOAT16)
#error "this target has neither _Float16 nor __bf16; use -ff16-emulate"
#endif

#ifdef __cplusplus
#include "__f16/overloads.h"
#else
#include "__f16/tgmath.h"
#endif

#ifdef __F16_OFFLOAD
#define __F16_JOINS_TOOLKIT
#include "__f16/gpu/toolkit.h"
#endif

#endif
