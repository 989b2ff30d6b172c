//===- hlsl.h - HLSL's types and intrinsics -------------------------------===//
//
// The build expands this file's macros once, into hlsl/expanded/, and the
// compiler reads from there only what a shader needs. These words say what:
//
//   __f16_type(Name)      begins a section that is parsed only if Name is used
//   __f16_function(Name)  the same, if Name is called
//   __f16_member(Name)    a part of that section, parsed only if Name is used too
//
// A section or a part runs to the next one, and one without a name has no
// condition. `__ref` is the & of a reference, which HLSL otherwise forbids. A
// body-less `__f16_<Name>` is an operation of the shader pipeline.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_HLSL_H
#define CLANG_F16_HLSL_H

#define __F16_MARK(Text) _Pragma(#Text)
#define __f16_type(Name) __F16_MARK(f16 type Name)
#define __f16_function(Name) __F16_MARK(f16 function Name)
#define __f16_member(Name) __F16_MARK(f16 member Name)

// Each part needs those before it.
// clang-format off
__f16_type()
namespace hlsl {
#include "hlsl/types.h"
__f16_type()
} // namespace hlsl
using namespace hlsl;
#include "hlsl/builtin.h"
namespace hlsl {
#include "hlsl/signatures.h"
#include "hlsl/updates.h"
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
