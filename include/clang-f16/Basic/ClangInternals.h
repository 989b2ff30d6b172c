//===- ClangInternals.h - Clang's state that has no interface ---*- C++ -*-===//
//
// The only place that reaches past Clang's access control. Look here first when
// moving to a new release of Clang.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_BASIC_CLANGINTERNALS_H
#define CLANG_F16_BASIC_CLANGINTERNALS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace clang {
class ASTContext;
class DiagnosticMapping;
class DiagnosticsEngine;
class PragmaNamespace;
class Preprocessor;
class SemaHLSL;
class TargetInfo;
namespace CodeGen {
class CGFunctionInfo;
class CodeGenModule;
} // namespace CodeGen
} // namespace clang

namespace f16::internals {

/// Give \p Target a type that it lacks. Only a target's own constructor and
/// feature handling can otherwise. Tested by test/Sema/emulate.c.
void addFloat16(const clang::TargetInfo &Target);
void addBFloat16(const clang::TargetInfo &Target);

/// For HLSL without 16-bit types: gives _Float16 its 16 bits back, to be
/// min16float, and long double 32, to be half. Tested by
/// test/SemaHLSL/minimum-precision.hlsl.
void addMinimumPrecision(const clang::TargetInfo &Target);

/// How \p ID is mapped before any pragma. The engine offers -Wno-error= only
/// for its own groups. Tested by test/Sema/warning-flags.c.
clang::DiagnosticMapping &commandLineMapping(clang::DiagnosticsEngine &Diags,
                                             unsigned ID);

/// The root of the pragma handlers. A handler can be added, but not found in
/// order to extend it. Tested by test/Sema/warning-pragmas.c.
clang::PragmaNamespace &pragmaHandlers(clang::Preprocessor &PP);

/// Lets \p Edit change the type and attribute codes of each target-independent
/// builtin whose name ends in \p Suffix. Sema and CodeGen both read them from a
/// constant table. Tested by test/Sema/builtins.c.
void editBuiltins(clang::Preprocessor &PP, llvm::StringRef Suffix,
                  llvm::function_ref<void(unsigned ID, std::string &Type,
                                          std::string &Attributes)>
                      Edit);

using SignatureEditor = void (*)(clang::CodeGen::CGFunctionInfo &Signature,
                                 const clang::ASTContext &Ctx);

/// Lets \p Edit change how each signature is passed, once the target has
/// classified it. The class that does so is private to CodeGen, so this copies
/// its table of virtual functions. Tested by test/ABI/x86_64.test.
void editSignatures(clang::CodeGen::CodeGenModule &CGM,
                    const clang::ASTContext &Ctx, SignatureEditor Edit);

/// Keeps Clang from building a $Globals buffer, which would move its members to
/// an address space. Tested by test/Execution/Inputs/6_0/spellings.hlsl.
void forgetGlobalConstants(clang::SemaHLSL &HLSL);

} // namespace f16::internals

#endif
