//===- LineTables.h - Debug information as LLVM 3.7 has it ------*- C++ -*-===//
//
// Today's debug nodes have other fields, so these are written from scratch:
//
//   compile unit -> a subprogram for each function <- a scope for each file
//
// An instruction gets the innermost line of the user's that it comes from.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LIB_SHADER_DXIL_LINETABLES_H
#define CLANG_F16_LIB_SHADER_DXIL_LINETABLES_H

#include "Bitcode.h"
#include "llvm/ADT/StringMap.h"

namespace llvm {
class Instruction;
} // namespace llvm

namespace f16::shader::dxil {

class LineTables {
public:
  /// The nodes are numbered after those of \p Numbers.
  LineTables(const llvm::Module &M, const Numbering &Numbers,
             llvm::StringRef MainFile);

  /// To follow the other nodes in the module's metadata block.
  void writeNodes(llvm::BitstreamWriter &Stream) const;

  /// To follow the record of \p I.
  void writeLocation(llvm::BitstreamWriter &Stream,
                     const llvm::Instruction &I) const;

private:
  using Operands = llvm::SmallVector<uint64_t, 4>;

  /// Each returns what a node refers to the new one by: its number, plus one.
  unsigned add(unsigned Code, Operands Fields);
  unsigned addText(llvm::StringRef Text);
  unsigned addFile(llvm::StringRef Name);
  unsigned addFunction(const llvm::Function &F, const Numbering &Numbers,
                       llvm::StringRef MainFile, unsigned Type);

  unsigned First;
  std::vector<std::pair<unsigned, Operands>> Nodes;
  llvm::StringMap<unsigned> Files;
  llvm::DenseMap<const llvm::Instruction *, Operands> Locations;
};

} // namespace f16::shader::dxil

#endif
