//===- hlsl.h - HLSL's types and intrinsics -------------------------------===//
//
// The compiler includes this itself, ahead of the user's macros, and gives
// these words a meaning here:
//
//   __f16_type(Name)      begins a section that is parsed only if Name is used
//   __f16_function(Name)  the same, if Name is called
//   __f16_member(Name)    a part of that section, parsed only if Name is used too
//   MACRO __later(...)    a macro that is expanded only if its text is parsed
//   __ref                 the & of a reference, which HLSL otherwise forbids
//
// A section or a part runs to the next one, and one without a name has no
// condition. A body-less `__f16_<Name>` is an operation of the shader pipeline.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_HLSL_H
#define CLANG_F16_HLSL_H
#pragma clang system_header

// Each part needs those before it.
// clang-format off
namespace hlsl {
#include "hlsl/types.h"
__f16_type()
} // namespace hlsl
using namespace hlsl;
#include "hlsl/builtin.h"
namespace hlsl {
#include "hlsl/shapes.h"
#include "hlsl/matrix.h"
#include "hlsl/arithmetic.h"
#include "hlsl/bits.h"
#include "hlsl/geometry.h"
#include "hlsl/threads.h"
#include "hlsl/buffers.h"
#include "hlsl/textures.h"
__f16_type()
} // namespace hlsl
// clang-format on

#endif
