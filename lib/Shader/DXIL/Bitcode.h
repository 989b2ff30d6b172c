//===- Bitcode.h - LLVM 3.7 bitcode -----------------------------*- C++ -*-===//
//
// LLVM 3.7's pointers have types. Legal form makes them evident: a pointer is a
// global, an alloca, an element of one, or a parameter that is accessed whole.
// Where a pointer has no such origin, the module says what it points to: by a
// TypedPointerType, or by an alias, which is written as a cast of its target to
// the alias's value type.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LIB_SHADER_DXIL_BITCODE_H
#define CLANG_F16_LIB_SHADER_DXIL_BITCODE_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Error.h"

namespace llvm {
class BitstreamWriter;
class Function;
class Metadata;
class Module;
class Type;
class Value;
} // namespace llvm

namespace f16::shader::dxil {

/// The one attribute that is written for a definition: "preserve" or "ftz".
constexpr llvm::StringLiteral DenormalAttribute = "fp32-denorm-mode";

/// Writes \p M, which downgradeInstructions has prepared. \p DataLayout stands
/// in for the module's own, since today's LLVM cannot hold DXIL's. Names inside
/// functions are left out, and so are line tables unless the \p MainFile of the
/// source is given.
llvm::Expected<std::string>
writeBitcode(const llvm::Module &M, llvm::StringRef DataLayout,
             std::optional<llvm::StringRef> MainFile = std::nullopt);

/// Bitcode keeps the sign of a number in its lowest bit.
inline uint64_t encodeSigned(int64_t N) {
  return N < 0 ? -uint64_t(N) << 1 | 1 : uint64_t(N) << 1;
}

/// Distinct items, numbered from zero in the order of their insertion.
template <typename T> class Table {
public:
  void insert(T Item) {
    if (Numbers.try_emplace(Item, Items.size()).second)
      Items.push_back(Item);
  }
  bool contains(T Item) const { return Numbers.contains(Item); }
  unsigned operator[](T Item) const { return Numbers.at(Item); }
  llvm::ArrayRef<T> items() const { return Items; }

private:
  std::vector<T> Items;
  llvm::DenseMap<T, unsigned> Numbers;
};

/// The numbers that records refer to a module's contents by. Types and
/// constants come after those that they contain.
class Numbering {
public:
  explicit Numbering(const llvm::Module &M);

  /// The number of \p V's type, or of the typed pointer that stands for it.
  unsigned getTypeOf(const llvm::Value *V) const;

  Table<llvm::Type *> Types;
  /// The variables, the functions, then the constants of all functions.
  Table<const llvm::Value *> Values;
  Table<const llvm::Metadata *> Nodes;
  /// The kinds of metadata that instructions have.
  llvm::SetVector<unsigned> Kinds;

private:
  void addType(llvm::Type *T);
  void addValue(const llvm::Value *V);
  void addNode(const llvm::Metadata *Node);
  void addBody(const llvm::Function &F);
};

class LineTables;

/// Writes the block for the definition \p F. \p Lines may be null.
llvm::Error writeFunctionBlock(llvm::BitstreamWriter &Stream,
                               const Numbering &Numbers,
                               const LineTables *Lines,
                               const llvm::Function &F);

} // namespace f16::shader::dxil

#endif
