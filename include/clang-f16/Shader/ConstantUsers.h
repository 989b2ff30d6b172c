//===- ConstantUsers.h - Reaching each use of a global ----------*- C++ -*-===//

#ifndef CLANG_F16_SHADER_CONSTANTUSERS_H
#define CLANG_F16_SHADER_CONSTANTUSERS_H

namespace llvm {
class Constant;
} // namespace llvm

namespace f16::shader {

/// Makes an instruction of each constant expression through which a function
/// uses \p C. LLVM's own function for this is quadratic in a block's length.
void expandConstantUsers(llvm::Constant &C);

} // namespace f16::shader

#endif
