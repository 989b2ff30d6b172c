//===- Checks.h - What clang-f16 looks for in a parsed file -----*- C++ -*-===//
//
// AST -> the user's functions and initialisers -> warnings         -> Reporter
//     -> the code that this side emits         -> host/device rules -^
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_SEMA_CHECKS_H
#define CLANG_F16_SEMA_CHECKS_H

#include "clang-f16/Basic/Diagnostics.h"
#include "clang-f16/Basic/Options.h"
#include "clang-f16/Basic/TargetTypes.h"

namespace clang {
class ASTContext;
class Decl;
} // namespace clang

namespace f16 {

/// Reports the -Wf16 warnings of a complete translation unit, each once. It
/// skips system headers, precompiled headers and modules. \p Instantiations are
/// this unit's own instances of templates from the last two.
void checkWarnings(clang::ASTContext &Ctx, const Options &Opts, Reporter &Out,
                   llvm::ArrayRef<clang::Decl *> Instantiations = {});

/// Reports where the code that this side of a CUDA or HIP compilation emits
/// does more with a type in \p Missing than hold and copy it.
void checkHostDeviceRules(clang::ASTContext &Ctx, TypeSet Missing,
                          Reporter &Out);

} // namespace f16

#endif
