//===- LoopHints.h - Telling the loop passes what exp costs -----*- C++ -*-===//
//
// Until it is lowered, a 16-bit elementary function looks like one instruction.
// These passes run before that, and change only the metadata of loops.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LOWERING_TUNING_LOOPHINTS_H
#define CLANG_F16_LOWERING_TUNING_LOOPHINTS_H

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace f16 {

/// Must come before the registration of the passes that lower loops.
void registerElementaryLoopHints(llvm::PassBuilder &Builder);

} // namespace f16

#endif
