//===- Registers.h - Passing all of a record on x86-64 ----------*- C++ -*-===//

#ifndef CLANG_F16_FRONTEND_REGISTERS_H
#define CLANG_F16_FRONTEND_REGISTERS_H

namespace clang {
class ASTContext;
namespace CodeGen {
class CodeGenModule;
} // namespace CodeGen
} // namespace clang

namespace f16 {

/// Makes \p CGM pass and return every byte of a record with 16-bit floats; see
/// Sema/Eightbytes.h. It must not have generated anything yet.
void fillRegisters(clang::CodeGen::CodeGenModule &CGM,
                   const clang::ASTContext &Ctx);

} // namespace f16

#endif
