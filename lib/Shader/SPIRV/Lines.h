//===- Lines.h - The source and its lines, for -Zi --------------*- C++ -*-===//

#ifndef CLANG_F16_LIB_SHADER_SPIRV_LINES_H
#define CLANG_F16_LIB_SHADER_SPIRV_LINES_H

#include "Steps.h"
#include "llvm/ADT/StringMap.h"

namespace f16::shader::spirv {

/// Does nothing without CompileOptions::Debug.
class LineWriter {
public:
  /// Writes the text of each source file.
  LineWriter(Builder &B, const CompileOptions &Opts);

  /// A line holds only to the end of its block.
  void beginBlock() { Current = {}; }
  /// Gives the code that follows the line of \p I.
  void moveTo(const llvm::Instruction &I);

private:
  Id getFile(llvm::StringRef Name);

  Builder &B;
  bool Enabled;
  llvm::StringMap<Id> Files;
  /// A file, a line and a column; zeros for none.
  std::array<Word, 3> Current{};
};

} // namespace f16::shader::spirv

#endif
